"""rooms.toml, from which a new game's rooms are made. After that they live in the database."""

from collections.abc import Container, Sequence
from typing import Annotated, Literal, get_args

import attrs
import msgspec

from throwdown.engine import (
    EXITS_BY_ROOM,
    OBJECTS,
    ROOMS_BY_FLAG,
    TOML_KEY,
    EntryReader,
    Exit,
    GameCreated,
    Role,
    Room,
    Settings,
    Turn,
    WorldFiles,
    did_you_mean,
    fold,
    parse_markup,
)
from throwdown.features.accounts import OWNER_NAME, new_account, new_character
from throwdown.features.rooms.grid import exit_fault, name_fault

FILE = "rooms.toml"

Flag = Literal["safe", "practice", "ooc", "private", "public", "outdoors", "residential"]
FLAGS: tuple[Flag, ...] = get_args(Flag)

MOST_PLACES, MOST_SEATS = 30, 100
_MOST_GUESSED_AMONG = 2000


@attrs.frozen
class ExitEntry:
    name: str
    to: str
    aliases: tuple[str, ...] = ()
    description: str = ""
    clearance: str | None = None
    role: Literal["player", "builder", "gm", "admin", "owner"] | None = None
    characters: tuple[str, ...] | None = None
    lock: str | None = None


@attrs.frozen
class RoomEntry:
    name: str
    title: str = ""
    start: bool = False
    flags: frozenset[Flag] = frozenset()
    description: str = ""
    details: dict[str, str] = attrs.Factory(dict)
    places: dict[str, Annotated[int, msgspec.Meta(ge=1, le=MOST_SEATS)]] = attrs.Factory(dict)
    exits: tuple[ExitEntry, ...] = attrs.field(default=(), metadata={TOML_KEY: "exit"})


@attrs.frozen
class Map:
    rooms: list[RoomEntry]


@attrs.frozen
class ExitLoaded:
    """An exit has been made or rewritten from its entry. Report its mistakes to the reader."""

    exit: Exit
    entry: ExitEntry
    reader: EntryReader
    where: str


def load_map(files: WorldFiles, _: Settings) -> Map:
    reader = EntryReader(files)
    rooms = read_map(reader)
    if rooms and not any(room.start for room in rooms):
        reader.problem(FILE, "", "exactly one room needs the line start = true.")
    reader.finish()
    return Map(rooms)


def read_map(reader: EntryReader, existing: Container[str] = ()) -> list[RoomEntry]:
    """The rooms of the file. Their exits may also lead to rooms whose `fold` is in `existing`."""
    rooms = reader.entries(FILE, "room", RoomEntry, required=True)
    names = {fold(room.name): room.name for room in rooms}
    if sum(room.start for room in rooms) > 1:
        reader.problem(FILE, "", "exactly one room needs the line start = true.")
    for room in rooms:
        for fault in filter(None, map(name_fault, (room.title or room.name, *room.details, *room.places))):
            reader.problem(FILE, f'room "{room.name}"', fault)
        if len(room.places) > MOST_PLACES:
            reader.problem(FILE, f'room "{room.name}"', f"a room can have {MOST_PLACES} places at most.")
        for way in room.exits:
            if fold(way.to) not in names and fold(way.to) not in existing:
                hint = did_you_mean(way.to, names.values()) if len(names) <= _MOST_GUESSED_AMONG else ""
                reader.problem(FILE, _where(room, way), f'there is no room "{way.to}".{hint}')
    return rooms


def load_rooms(
    turn: Turn, entries: Sequence[RoomEntry], existing: dict[str, int], reader: EntryReader
) -> None:
    """Make these rooms, or rewrite those in `existing`. Raises `Problems` with all the reader's mistakes."""
    ids = dict(existing)
    for entry in entries:
        key = fold(entry.name)
        ids[key] = _load_room(turn, entry, ids.get(key) or turn.next_id(OBJECTS)).id
    for entry in entries:
        _load_exits(turn, entry, ids, reader)
    reader.finish()


def make_start(turn: Turn, room: Room) -> None:
    for old in turn.where(ROOMS_BY_FLAG, "start"):
        turn.change(old, flags=old.flags - {"start"})
    turn.change(room, flags=room.flags | {"start"})


def _load_room(turn: Turn, entry: RoomEntry, room_id: int) -> Room:
    old = turn.find(Room, room_id)
    details = {name: parse_markup(text, description=True) for name, text in entry.details.items()}
    name, description = entry.title or entry.name, parse_markup(entry.description, description=True)
    room = turn.add(Room(room_id, name, description, frozenset(entry.flags), details, entry.places))
    if entry.start or (old and "start" in old.flags):
        make_start(turn, room)
    return room


def _load_exits(turn: Turn, room: RoomEntry, ids: dict[str, int], reader: EntryReader) -> None:
    room_id, taken = ids[fold(room.name)], list[str]()
    old = {fold(way.name): way for way in turn.where(EXITS_BY_ROOM, room_id)}
    for entry in room.exits:
        if fault := exit_fault(turn, (entry.name, *entry.aliases), taken):
            reader.problem(FILE, _where(room, entry), fault)
        taken += (entry.name, *entry.aliases)
        kept = old.pop(fold(entry.name), None)
        exit_id = kept.id if kept else turn.next_id(OBJECTS)
        destination = ids.get(fold(entry.to), room_id)  # an unknown one has been reported
        way = Exit(
            exit_id,
            entry.name,
            room_id,
            destination,
            entry.aliases,
            parse_markup(entry.description, description=True),
        )
        turn.emit_event(ExitLoaded(turn.add(way), entry, reader, _where(room, entry)))
    for way in old.values():
        turn.delete(way)


def _where(room: RoomEntry, way: ExitEntry) -> str:
    return f'room "{room.name}", exit "{way.name}"'


def found(turn: Turn, event: GameCreated) -> None:
    load_rooms(turn, turn.data(Map).rooms, {}, EntryReader({}))
    new_character(turn, OWNER_NAME, new_account(turn, event.owner_password_hash), Role.OWNER)
