"""What keeps the map whole: good names, and no way into a room that is gone."""

from collections.abc import Iterable, Sequence

import attrs

from throwdown.engine import (
    EXITS_BY_ROOM,
    LONGEST_NAME,
    THINGS_BY_HOLDER,
    Character,
    Exit,
    Index,
    Message,
    Room,
    Turn,
    excerpt,
    fold,
    object_number,
)
from throwdown.features.accounts import start_room
from throwdown.features.rooms.events import RoomRemoved
from throwdown.features.rooms.go_home import hidden_command, move

ROOMS_BY_NAME = Index(Room, lambda room: (fold(room.name),))
EXITS_BY_DESTINATION = Index(Exit, lambda way: (way.destination,))
CHARACTERS_BY_ROOM_OR_HOME = Index.of_fields(Character, lambda room, home: (room, home))


def name_fault(name: str) -> str:
    """Why a room, exit, thing or detail cannot have this name. Empty if it can."""
    if len(name) > LONGEST_NAME:
        why = f"the limit is {LONGEST_NAME} characters"
    elif not fold(name) or "\n" in name:
        why = "it needs a letter or a digit, on one line"
    elif fold(name) in ("me", "here") or name[0] == "*" or object_number(name) is not None:
        why = "commands would take it for something else"
    elif "=" in name:
        why = 'commands would split it at the "="'
    else:
        return ""
    return f'"{excerpt(name)}" cannot be a name: {why}.'


def exit_fault(turn: Turn, names: Sequence[str], taken: Iterable[str]) -> str:
    """Why an exit cannot have this name and these aliases, beside those already `taken` in its room."""
    folded = set(map(fold, taken))
    for name in names:
        if fault := name_fault(name):
            return fault
        if hidden := hidden_command(turn, name):
            return f'An exit cannot be called "{name}": typing that runs the command {hidden.name}.'
        if fold(name) in folded:
            return f'That room already has an exit called "{name}".'
    return ""


@attrs.frozen
class RemovedRoom:
    """A room that is gone, and what had to change with it."""

    room: Room
    exits: tuple[Exit, ...]  # out of it and into it
    residents: tuple[int, ...]  # now at home in the start room
    things: tuple[int, ...]  # now lying in the start room


def remove_room(turn: Turn, room: Room, farewell: str) -> RemovedRoom:
    """Delete any room but the start. Everyone in it, online or not, is sent home with `farewell`."""
    start = start_room(turn)
    exits = {
        way.id: way for index in (EXITS_BY_ROOM, EXITS_BY_DESTINATION) for way in turn.where(index, room.id)
    }
    for way in exits.values():
        turn.delete(way)
    things = [turn.change(thing, holder=start.id).id for thing in turn.where(THINGS_BY_HOLDER, room.id)]
    affected = [one.id for one in turn.where(CHARACTERS_BY_ROOM_OR_HOME, room.id)]
    residents = [key for key in affected if turn.get(Character, key).home == room.id]
    for key in residents:
        turn.change(turn.get(Character, key), home=start.id)
    turn.send(Message(farewell), turn.presence.in_room(room.id))
    for key in affected:
        # One move may take others along, or dismiss an NPC.
        if (one := turn.find(Character, key)) and one.room == room.id:
            move(turn, one, turn.get(Room, one.home))
    turn.delete(room)
    turn.emit_event(RoomRemoved(room))
    return RemovedRoom(room, tuple(exits.values()), tuple(residents), tuple(things))
