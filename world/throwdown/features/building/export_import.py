"""The rooms and exits as TOML, in the format of rooms.toml."""

from throwdown.engine import EXITS_BY_ROOM, EntryReader, Exit, Room, Turn, WorldFiles, fold
from throwdown.features.building.locks import ObjectLock, entry_for
from throwdown.features.building.to_markup import markup_of
from throwdown.features.rooms import FLAGS, load_rooms, read_map
from throwdown.features.scenes import TemporaryRoom


def export_rooms(turn: Turn) -> str:
    """Every room and exit, with details, flags and locks. Owners and things belong to one game, and stay."""
    import tomli_w

    labels = _labels(turn)
    rooms = [_room_entry(turn, turn.get(Room, key), labels) for key in labels]
    return tomli_w.dumps({"room": rooms}, multiline_strings=True)


def import_rooms(turn: Turn, files: WorldFiles) -> int:
    """Load `files["rooms.toml"]` and return how many rooms it held, or raise `Problems` with every mistake.

    A room with the name of one in the game replaces it, exits and all, and keeps its number, its owner and
    whoever is in it. The game's other rooms stay, and the file's exits may lead to them.
    """
    existing = {fold(label): key for key, label in _labels(turn).items()}
    reader = EntryReader(files)
    entries = read_map(reader, existing)
    load_rooms(turn, entries, existing, reader)
    return len(entries)


def _labels(turn: Turn) -> dict[int, str]:
    """A name of its own for each lasting room, oldest first: Corridor, Corridor (2)."""
    on_grid = (room for room in turn.all(Room) if "personal" not in room.flags)
    lasting = (room for room in on_grid if not turn.find(TemporaryRoom, room.id))
    rooms = sorted(lasting, key=lambda room: room.id)
    names, copies, labels = {fold(room.name) for room in rooms}, dict[str, int](), {}
    for room in rooms:
        key, label = fold(room.name), room.name
        while key in copies and fold(label) in names:
            copies[key] += 1
            label = f"{room.name} ({copies[key]})"
        copies.setdefault(key, 1)
        labels[room.id] = label
    return labels


def _room_entry(turn: Turn, room: Room, labels: dict[int, str]) -> dict[str, object]:
    exits = [way for way in turn.where(EXITS_BY_ROOM, room.id) if way.destination in labels]
    return _filled(
        name=labels[room.id],
        title=room.name != labels[room.id] and room.name,
        start="start" in room.flags,
        flags=[flag for flag in FLAGS if flag in room.flags],
        description=markup_of(room.description),
        details={name: markup_of(text) for name, text in room.details.items()},
        places=room.places,
        exit=[_exit_entry(turn, way, labels) for way in exits],
    )


def _exit_entry(turn: Turn, way: Exit, labels: dict[int, str]) -> dict[str, object]:
    entry = _filled(
        name=way.name, aliases=way.aliases, to=labels[way.destination], description=markup_of(way.description)
    )
    if lock := turn.find(ObjectLock, way.id):
        entry |= entry_for(turn, lock.lock)
    return entry


def _filled(**keys: object) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value}
