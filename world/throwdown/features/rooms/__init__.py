"""Rooms: looking, moving and carrying."""

from throwdown.engine import THINGS_BY_HOLDER, Audience, Character, Founded, Kind, Message, Registry, Turn
from throwdown.features.accounts import CharacterDeleted, LoggedIn, start_room
from throwdown.features.rooms import carrying, founding, grid, looking, moving
from throwdown.features.rooms.events import (
    CharacterSeen,
    Handed,
    Handing,
    Moved,
    Packed,
    Passing,
    RoomRemoved,
    RoomSeen,
    Rummaging,
    ThingSeen,
)
from throwdown.features.rooms.looking import view
from throwdown.features.rooms.moving import move

__all__ = [
    "CharacterSeen",
    "Handed",
    "Handing",
    "Moved",
    "Packed",
    "Passing",
    "RoomRemoved",
    "RoomSeen",
    "Rummaging",
    "ThingSeen",
    "move",
    "view",
]


def _unseen(turn: Turn, message: Message, to: Audience) -> Audience:
    """The comings and goings of hidden staff, or of someone's own NPC, reach only those who see them."""
    author = message.author
    if author and (author.hidden or author.companion_of is not None):
        return frozenset(key for key in to if turn.get(Character, key).sees(author))
    return to


def _clear_pockets(turn: Turn, event: CharacterDeleted) -> None:
    for thing in turn.where(THINGS_BY_HOLDER, event.character.id):
        turn.change(thing, holder=start_room(turn).id)  # it may be someone else's work


def install(registry: Registry) -> None:
    registry.index(grid.ROOMS_BY_NAME, grid.EXITS_BY_DESTINATION, grid.CHARACTERS_BY_ROOM_OR_HOME)
    registry.data(founding.Map, founding.load_map)
    registry.on(Founded, founding.found)
    registry.on(LoggedIn, lambda turn, _: turn.tell(view(turn, turn.here, turn.me)))
    registry.on(CharacterDeleted, _clear_pockets)
    registry.filter(_unseen, Kind.PRESENCE)
    registry.fallback(moving.take_named_exit)
    registry.commands(
        "Moving",
        looking.look,
        looking.inventory,
        moving.go,
        moving.home,
        carrying.give,
        carrying.drop,
        carrying.get,
    )
