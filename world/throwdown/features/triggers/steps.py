"""What each step does. `if`, `else` and `after` decide which steps run, and are in running.py."""

from collections.abc import Callable
from functools import partial

from throwdown.engine import Audience, Character, Exit, Kind, Refused, Room, Thing, Turn, playing
from throwdown.features.building import Narrator, aim, attributes_of, put_attribute, set_locked
from throwdown.features.confinement import require_approved_for
from throwdown.features.conflict import CONFLICTS_BY_PARTY, dice_on, fight_with
from throwdown.features.dice import called_roll, make_roll
from throwdown.features.rooms import move
from throwdown.features.safety import has_blocked, is_paused
from throwdown.features.triggers.conditions import people_in, value_of, worked_out
from throwdown.features.triggers.firing import Firing, Halt
from throwdown.features.triggers.model import DROP, TriggerFault, TriggerStep
from throwdown.features.triggers.props import carried, give_prop, use_up


def narrator_of(firing: Firing) -> Narrator:
    return Narrator(firing.what, firing.author, partial(value_of, firing), firing.actor, firing.willing)


def chosen_text(turn: Turn, step: TriggerStep) -> str:
    return step.texts[turn.dice.randint(1, len(step.texts)) - 1 if step.texts[1:] else 0]


def in_conflict(turn: Turn, who: Character) -> bool:
    return bool(turn.ids(CONFLICTS_BY_PARTY, who.id) or fight_with(turn, who.id, who.room))


def _show(firing: Firing, step: TriggerStep, to: Audience, room: int | None = None) -> None:
    turn, narrator, actor = firing.turn, narrator_of(firing), firing.actor
    narrator.send(turn, chosen_text(turn, step), to, room)
    firing.answered |= actor is not None and actor.id in to and narrator.reaches(turn, actor)


def _emit(firing: Firing, step: TriggerStep) -> None:
    turn, room, what = firing.turn, firing.room.id, firing.what
    carrier = turn.find(Character, what.holder) if isinstance(what, Thing) else None
    if (
        carrier
        and carrier.id != firing.actor_id
        and (carrier.hidden or carrier.id not in turn.presence.online)
    ):
        return
    to = turn.audience(room)
    _show(firing, step, to - {firing.actor_id} if step.action == "oemit" else to, room)


def _tell(firing: Firing, step: TriggerStep) -> None:
    if actor := firing.actor_in_reach():
        _show(firing, step, frozenset((actor.id,)))


def _refuse(firing: Firing, step: TriggerStep) -> None:
    firing.stopped = True
    _tell(firing, step)
    raise Halt("it refused")


def _turn_away(firing: Firing, text: str, why: str) -> Halt:
    firing.turn.tell(text, Kind.REFUSAL)
    firing.stopped = firing.answered = True
    return Halt(why)


def _lock(firing: Firing, step: TriggerStep) -> None:
    what = firing.target(step)
    assert not isinstance(what, Room)
    set_locked(firing.turn, what, locked=step.action == "lock")


def _hide(firing: Firing, step: TriggerStep) -> None:
    firing.turn.change(firing.target(step), hidden=step.action == "hide")


def _link(firing: Firing, step: TriggerStep) -> None:
    way = firing.target(step)
    assert isinstance(way, Exit)
    aim(firing.turn, way, firing.destination(step))


def set_value(firing: Firing, step: TriggerStep) -> bool:
    """Returns whether the attribute changed."""
    what, value = firing.target(step), str(worked_out(firing, step.formula))
    if attributes_of(firing.turn, what.id).get(step.name, "") == value:
        return False
    try:
        put_attribute(firing.turn, what, step.name, value)
    except Refused as reason:
        raise TriggerFault(str(reason)) from None
    return True


def passengers(firing: Firing, step: TriggerStep) -> list[Character]:
    if step.name == "actor":
        return list(filter(None, [firing.actor_in_reach()]))
    if not firing.may_change(room := firing.room):
        raise TriggerFault("It can move everyone only from a room of its author's.")
    others = [one for one in people_in(firing.turn, room.id) if one.id != firing.actor_id]
    return [one for one in [firing.actor_in_reach()] if one and one.room == room.id] + others


def _may_move(firing: Firing, who: Character, room: Room) -> bool:
    turn, author = firing.turn, firing.author
    if in_conflict(turn, who):
        return False
    try:
        with turn.acting_as(who.id):
            require_approved_for(turn, room.id)
    except Refused:
        return False
    blocked = author is not None and has_blocked(turn, who, author)
    authors_room = firing.may_change(turn.get(Room, who.room))
    if firing.willing and who.id == firing.actor_id:
        # Getting rid of an unwanted gift is no choice to be carried off by it.
        return authors_room or not (blocked or firing.trigger.event == DROP)
    return authors_room and not blocked and not is_paused(turn, who.room)


def _move(firing: Firing, step: TriggerStep) -> None:
    turn, room = firing.turn, firing.destination(step)
    for who in passengers(firing, step):
        if turn.get(Character, who.id).room != who.room:  # another trigger has moved them meanwhile
            continue
        if _may_move(firing, who, room):
            with turn.acting_as(who.id):
                move(turn, who, room)
            firing.answered |= who.id == firing.actor_id
        elif step.name == "actor":
            firing.stopped = True
            raise Halt("the actor could not be moved")


def _give(firing: Firing, step: TriggerStep) -> None:
    turn, narrator, actor = firing.turn, narrator_of(firing), firing.actor_in_reach()
    if actor is None or not actor.role:
        raise Halt("the actor could not be given anything")
    if not narrator.reaches(turn, actor):  # it goes on, or its trace would show who blocks its author
        return
    description = narrator.wording(turn, step.texts[0]) if step.texts else ""
    give_prop(firing, actor, step.name, description)
    turn.notify(actor.id, f"You now have {step.name}.")
    firing.answered = True


def _take(firing: Firing, step: TriggerStep) -> None:
    turn, actor = firing.turn, firing.actor
    why = f"the actor paid no {step.name} of its author's"  # the same for a block, which is a secret
    if actor and not narrator_of(firing).reaches(turn, actor):  # they would pay, and be given nothing
        firing.stopped = True
        raise Halt(why)
    if (thing := carried(firing, step.name)) is None:
        raise _turn_away(firing, f"That takes {step.name}.", why)
    use_up(turn, thing)
    turn.tell(f"You part with {thing.name}.")
    firing.answered = True


def _roll(firing: Firing, step: TriggerStep) -> None:
    """The reason is the game's own wording, since the record gives it as the player's."""
    turn, reason = firing.turn, f"{type(firing.what).__name__.lower()} #{firing.what.id} calls for it"
    if in_conflict(turn, turn.me):  # there, a roll would spend their action
        raise _turn_away(firing, "You cannot try that during a conflict.", "the actor was in a conflict")
    playing(turn)
    try:
        dice_on(turn)
        request = called_roll(turn, step.formula, step.name, reason)
    except Refused as mistake:
        raise TriggerFault(f"Its roll does not work: {mistake}") from None
    firing.total = make_roll(turn, request) or 0
    firing.success, firing.answered = request.goal is None or firing.total >= request.goal.target, True


ACTIONS: dict[str, Callable[[Firing, TriggerStep], None]] = {
    "emit": _emit,
    "oemit": _emit,
    "tell": _tell,
    "refuse": _refuse,
    "lock": _lock,
    "unlock": _lock,
    "show": _hide,
    "hide": _hide,
    "link": _link,
    "move": _move,
    "give": _give,
    "take": _take,
    "roll": _roll,
}
