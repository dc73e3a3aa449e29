"""Who may declare what: one fight each, safe rooms, blocks and pauses, and the KO bar."""

from collections.abc import Sequence

import attrs

from throwdown.engine import (
    Character,
    Index,
    Refused,
    Role,
    Room,
    Turn,
    spelt_out,
    timer,
)
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY, Conflict, ConflictSettings
from throwdown.features.conflict.states import State
from throwdown.features.conflict.system import System, system_of
from throwdown.features.safety import blocks_between, is_paused
from throwdown.features.scenes import scene_in
from throwdown.features.sheets import BeforeSheetChange, catch_up, companion_of

NUMBERS = "conflict"


@attrs.frozen
class SittingOut:
    """An account whose block ended a fight declares nothing in that room's fights for a while."""

    id: int
    account: int
    room: int
    until: float


SITTING_OUT_BY_PLACE = Index(SittingOut, lambda out: ((out.account, out.room),))


@timer("conflict_sitting_out")
def stop_sitting_out(turn: Turn, key: int) -> None:
    turn.delete(turn.find(SittingOut, key))


def challenges_on(turn: Turn) -> None:
    if not turn.settings(ConflictSettings).challenges:
        raise Refused("This game does not use challenges or simple tests. See: help combat, help agreements")


def dice_on(turn: Turn) -> None:
    if not turn.settings(ConflictSettings).dice:
        raise Refused("This game does not use dice. See: help challenges, help agreements")


def fight_of(turn: Turn, who: int) -> Conflict | None:
    return next((conflict for conflict in turn.where(CONFLICTS_BY_PARTY, who) if conflict.fight), None)


def new_conflict(turn: Turn, system: System, *, private: bool = False) -> Conflict:
    number = turn.next_id(NUMBERS)
    return Conflict(number, system.name, turn.place, turn.now, system.fight, private, is_secluded(turn))


def is_secluded(turn: Turn) -> bool:
    scene = scene_in(turn, turn.place)
    return "private" in turn.get(Room, turn.place).flags or bool(scene and scene.private)


def require_willing(turn: Turn, opponents: Sequence[Character]) -> None:
    for one in opponents:
        if one.id == turn.me.id:
            raise Refused("It takes two: name someone other than yourself.")
        if one.role is Role.GUEST:
            raise Refused(f"{one.name} is a guest, and guests only look and chat.")
        if blocks_between(turn, turn.me, one):
            raise Refused(f"You cannot start anything with {one.name}.")


def conflict_for(
    turn: Turn, system: System, opponents: Sequence[Character], *, private: bool = False
) -> Conflict:
    """The conflict that the actor's declaration opens or joins, if they may make it."""
    me = turn.me
    require_willing(turn, opponents)
    if (opponents or system.fight) and is_paused(turn, turn.place):
        raise Refused("Play is paused here, so nothing can be declared. Talk it over with ooc.")
    for one in (me, *opponents):
        catch_up(turn, one.id)
    sparring = any(companion_of(turn, one) for one in opponents)
    if sparring and not all(companion_of(turn, one) for one in opponents):
        raise Refused("Nobody else can see your sparring partner, so take them on separately.")
    if system.fight:
        _require_fighting_allowed(turn)
        if joined := _fight_to_join(turn, system, [me, *opponents], sparring):
            return joined
    else:
        _require_room_for_more(turn)
    return new_conflict(turn, system, private=private or sparring)


def require_arena(turn: Turn) -> None:
    if "safe" in turn.get(Room, turn.place).flags:
        raise Refused(f"{turn.get(Room, turn.place).name} is a safe room: nobody fights here.")


def _require_fighting_allowed(turn: Turn) -> None:
    if fight_of(turn, turn.me.id) is None:
        turn.emit_event(BeforeSheetChange(turn.me.id))  # an ability's test holds the sheet, so it ends first
    require_arena(turn)
    for out in turn.where(SITTING_OUT_BY_PLACE, (turn.me.account, turn.place)):
        wait = spelt_out(out.until - turn.now)
        raise Refused(f"Your block ended a fight here, so you sit this room's fights out for {wait} more.")


def _fight_to_join(turn: Turn, system: System, fighters: list[Character], sparring: bool) -> Conflict | None:
    joined = None
    for one in fighters:
        if (fight := fight_of(turn, one.id)) is None:
            continue
        fits = (fight.system, fight.room, fight.private) == (system.name, turn.place, sparring)
        if not fits or fight.state is not State.WAITING or (joined and joined.id != fight.id):
            who = "You are" if one.id == turn.me.id else f"{one.name} is"
            noun = system_of(turn, fight).noun
            raise Refused(f"{who} in {noun} #{fight.id}, and it is one fight at a time. Wait for it to end.")
        joined = fight
    return joined


def _require_room_for_more(turn: Turn) -> None:
    me, most = turn.me.id, turn.settings(ConflictSettings).open_per_character
    own = [c for c in turn.where(CONFLICTS_BY_PARTY, me) if not c.fight and c.moves[0].actor == me]
    if len(own) >= most:
        raise Refused(f"You have {most} tests and proposals open, which is the limit. +withdraw one first.")
