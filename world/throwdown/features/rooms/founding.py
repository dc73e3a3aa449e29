"""rooms.toml, from which a new game's rooms are made. After that they live in the database."""

from typing import Annotated, Literal

import attrs

from throwdown.engine import OBJECTS, Exit, Founded, Role, Room, Turn, parse_markup
from throwdown.entries import TOML_KEY, EntryReader, NameOf
from throwdown.features.accounts import OWNER_NAME, new_account, new_character
from throwdown.features.rooms.events import ExitFounded
from throwdown.files import WorldFiles
from throwdown.settings import Settings

FILE = "rooms.toml"


@attrs.frozen
class ExitEntry:
    name: str
    to: Annotated[str, NameOf(FILE, "room")]
    aliases: tuple[str, ...] = ()
    description: str = ""
    clearance: str | None = None


@attrs.frozen
class RoomEntry:
    name: str
    description: str = ""
    start: bool = False
    flags: frozenset[Literal["safe", "practice", "ooc", "private"]] = frozenset()
    details: dict[str, str] = attrs.Factory(dict)
    exits: tuple[ExitEntry, ...] = attrs.field(default=(), metadata={TOML_KEY: "exit"})


@attrs.frozen
class Map:
    rooms: list[RoomEntry]


def load_map(files: WorldFiles, _: Settings) -> Map:
    reader = EntryReader(files)
    rooms = reader.entries(FILE, "room", RoomEntry, required=True)
    if rooms and sum(room.start for room in rooms) != 1:
        reader.problem(FILE, "", "exactly one room needs the line start = true.")
    reader.finish()
    return Map(rooms)


def found(turn: Turn, event: Founded) -> None:
    entries, ids = turn.data(Map).rooms, {}
    for entry in entries:
        flags = frozenset[str](entry.flags) | ({"start"} if entry.start else set())
        details = {name: parse_markup(text) for name, text in entry.details.items()}
        room = Room(turn.next_id(OBJECTS), entry.name, parse_markup(entry.description), flags, details)
        ids[entry.name] = turn.add(room).id
    for entry in entries:
        for way in entry.exits:
            made = Exit(
                turn.next_id(OBJECTS),
                way.name,
                ids[entry.name],
                ids[way.to],
                way.aliases,
                parse_markup(way.description),
            )
            turn.announce(ExitFounded(turn.add(made), way.clearance))
    new_character(turn, OWNER_NAME, new_account(turn, event.owner_password_hash), Role.OWNER)
