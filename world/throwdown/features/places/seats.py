"""Who is sitting where."""

import attrs

from throwdown.engine import Character, Index, Room, Turn
from throwdown.features.accounts import CharacterDeleted, LoggedOut
from throwdown.features.rooms import Moved


@attrs.frozen
class Seat:
    id: int  # the character
    room: int
    place: str


SEATS_BY_ROOM = Index(Seat, lambda seat: (seat.room,))


def seating(turn: Turn, room: Room) -> dict[str, list[Character]]:
    """Each place, and who is at it. Nobody hidden counts, so all who hear a table's talk can be seen."""
    found: dict[str, list[Character]] = {name: [] for name in room.places}
    for seat in turn.where(SEATS_BY_ROOM, room.id):
        sitter = turn.get(Character, seat.id)
        present = sitter.id in turn.presence.online or sitter.account is None
        if seat.place in found and present and turn.sees(None, sitter):
            found[seat.place].append(sitter)
    return found


def place_of(turn: Turn, character: Character) -> str:
    """Empty for someone who is standing."""
    seat = turn.find(Seat, character.id)
    seated = seat and seat.place in turn.get(Room, seat.room).places and turn.sees(None, character)
    return seat.place if seat and seated else ""


def vacate(turn: Turn, event: Moved | CharacterDeleted | LoggedOut) -> None:
    turn.delete(turn.find(Seat, event.character.id))


def vacate_on_quit(turn: Turn, event: LoggedOut) -> None:
    """Someone whose link only dropped comes back to their seat."""
    if event.last_link and not event.dropped:
        vacate(turn, event)
