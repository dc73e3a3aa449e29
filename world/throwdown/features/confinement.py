"""With `approval` on, where a character may go and fight until staff approve them."""

import attrs

from throwdown.engine import OBJECTS, Character, Refused, Registry, Role, Room, Sequence, Started, Turn
from throwdown.features.accounts import start_room
from throwdown.features.rooms import BeforeExit, Moved, move
from throwdown.features.sheets import CharacterSettings, career_of

_OPEN_FLAGS = frozenset(("start", "ooc", "practice"))


@attrs.frozen
class ApprovalStart:
    """Approval has been on since this object was the newest. Older characters were already free to play."""

    id: int
    last_object: int


def _note_setting(turn: Turn, _: Started) -> None:
    if not turn.settings(CharacterSettings).approval:
        turn.delete(turn.find(ApprovalStart, 0))
    elif not turn.find(ApprovalStart, 0):
        turn.add(ApprovalStart(0, turn.get(Sequence, OBJECTS).last))


def awaits_approval(turn: Turn, who: Character) -> bool:
    start = turn.find(ApprovalStart, 0)
    if start is None or who.account is None or who.role > Role.PLAYER or who.id <= start.last_object:
        return False
    return not career_of(turn, who.id).made


def _kept_out(turn: Turn, who: Character, room: int) -> bool:
    return awaits_approval(turn, who) and _OPEN_FLAGS.isdisjoint(turn.get(Room, room).flags)


def _turned_away(who: Character) -> Refused:
    if who.role is Role.GUEST:
        return Refused("In this game, guests stay in the start, OOC and practice rooms.")
    return Refused(
        "Until staff approve your character, you stay in the start, OOC and practice rooms. See +chargen."
    )


def require_approved_for(turn: Turn, room: int) -> None:
    """Refuse if the actor may not go to a room, or act in it from afar."""
    if room != turn.me.room and _kept_out(turn, turn.me, room):
        raise _turned_away(turn.me)


def require_approved_to_fight(turn: Turn, who: Character) -> None:
    if awaits_approval(turn, who) and "practice" not in turn.get(Room, turn.place).flags:
        subject = "You are" if who.id == turn.actor else f"{who.name} is"
        raise Refused(f"{subject} not approved yet, and so can fight only in a practice room.")


def _check_exit(turn: Turn, event: BeforeExit) -> None:
    if destination := turn.find(Room, event.exit.destination):
        require_approved_for(turn, destination.id)


def _check_move(turn: Turn, event: Moved) -> None:
    """Every way of moving ends here. Staff may still take someone anywhere."""
    who, actor = event.character, turn.find(Character, turn.actor)
    if not _kept_out(turn, who, event.destination.id):
        return
    if actor and actor.role >= Role.GM and turn.used_power:
        return
    if who.id == turn.actor and not _OPEN_FLAGS.isdisjoint(event.origin.flags):
        raise _turned_away(who)
    # A refusal would strand someone whom staff took outside, or stop a room from being removed.
    turn.notify(who.id, str(_turned_away(who)))
    move(turn, who, start_room(turn))


def install(registry: Registry) -> None:
    registry.table("core.approval_start", ApprovalStart)
    registry.on(Started, _note_setting)
    registry.on(BeforeExit, _check_exit)
    registry.on(Moved, _check_move)
