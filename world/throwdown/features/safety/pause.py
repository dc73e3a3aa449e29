"""Anyone may pause the scene in their room, and nobody is told who did."""

import attrs

from throwdown.engine import (
    Audience,
    Index,
    Kind,
    Message,
    Power,
    Refused,
    Role,
    Turn,
    command,
    logged_in,
)
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.rooms import RoomRemoved, RoomSeen

LIFT = Power("lift someone else's pause", Role.GM)


@attrs.frozen
class Pause:
    id: int  # the room
    callers: frozenset[int]


@attrs.frozen
class Paused:
    room: int


PAUSES_BY_CALLER = Index(Pause, lambda pause: pause.callers)


def is_paused(turn: Turn, room_id: int) -> bool:
    return turn.find(Pause, room_id) is not None


def _tell_room(turn: Turn, room: int, text: str) -> None:
    turn.send(Message(f"<Pause> {text}", Kind.NOTICE, origin=room), turn.audience(room))


def _release(turn: Turn, pause: Pause, callers: frozenset[int]) -> None:
    if remaining := pause.callers - callers:
        turn.change(pause, callers=remaining)
        return
    turn.delete(pause)
    _tell_room(turn, pause.id, "The pause is lifted. Play on.")


def remind_poser(turn: Turn, message: Message, _: Audience) -> None:
    """A pose still goes through, or one player could silence a public room."""
    if turn.find(Pause, message.place) and message.author and message.author.id == turn.actor:
        turn.tell("<Pause> This scene is paused. Please keep to ooc until it is lifted.")


def describe(turn: Turn, event: RoomSeen) -> None:
    if is_paused(turn, event.room.id):
        event.lines.append("<Pause> The scene here is paused.")


def forget(turn: Turn, event: CharacterDeleted) -> None:
    for called in turn.where(PAUSES_BY_CALLER, event.character.id):
        _release(turn, called, frozenset([event.character.id]))


def forget_room(turn: Turn, event: RoomRemoved) -> None:
    turn.delete(turn.find(Pause, event.room.id))


# Both are quiet, or an idle time of 0s would name the caller.
@command("+pause", needs=(logged_in,), aliases=("+xcard",), quiet=True)
def pause(turn: Turn) -> None:
    """Pause the scene in this room. You need no reason, and you are not named.

    Conflicts that still wait for an answer lapse with no effect, and none can start until it is lifted.
    """
    room, earlier = turn.place, turn.find(Pause, turn.place)
    turn.add(Pause(room, frozenset([turn.me.id, *(earlier.callers if earlier else ())])))
    if earlier is None:
        _tell_room(turn, room, "Someone has paused the scene. Please stop, and check in: ooc <text>")
        turn.emit_event(Paused(room))
    turn.tell("Nobody is told that it was you. +unpause lifts your pause.")


@command("+unpause", needs=(logged_in,), quiet=True)
def unpause(turn: Turn) -> None:
    """Lift your pause, even from another room. Play goes on once all who paused have. Staff can lift any."""
    me, here = turn.me, turn.find(Pause, turn.place)
    mine = turn.where(PAUSES_BY_CALLER, me.id)
    if here and here not in mine and LIFT.held_by(me):
        LIFT(turn)
        _release(turn, here, here.callers)
    elif mine:
        turn.tell("You have lifted your pause.")
        for called in [here] if here and here in mine else mine:
            _release(turn, called, frozenset([me.id]))
    else:
        raise Refused(
            "Only whoever paused the scene, or staff, can lift it." if here else "Nothing is paused."
        )
