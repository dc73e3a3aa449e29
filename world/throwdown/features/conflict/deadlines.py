"""Nobody is stuck: reminders, deadlines, blocks and pauses."""

from collections.abc import Callable

from throwdown.engine import (
    CHARACTERS_BY_ACCOUNT,
    HOUR,
    MINUTE,
    Audience,
    Character,
    Kind,
    Message,
    Turn,
    listed,
    spelt_out,
    timer,
)
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.conflict import lifecycle
from throwdown.features.conflict.eligibility import SittingOut, stop_sitting_out
from throwdown.features.conflict.missed_results import Missed
from throwdown.features.conflict.prompts import ask_for_answers
from throwdown.features.conflict.records import (
    CONFLICTS_BY_PARTY,
    CONFLICTS_BY_REMINDED,
    CONFLICTS_BY_ROOM,
    Conflict,
    ConflictChanged,
    ConflictSettings,
    ConflictTiming,
    Move,
    RulesLine,
    rules_line,
)
from throwdown.features.conflict.stance import Stance
from throwdown.features.conflict.states import State, Step
from throwdown.features.conflict.system import owed, system_of
from throwdown.features.rooms import Moved
from throwdown.features.safety import Blocked, Paused
from throwdown.features.scenes import scene_in
from throwdown.features.sheets import ruleset

_REMIND_AT = 1 / 3  # of the wait


def _start_clock(turn: Turn, conflict: Conflict) -> None:
    settings, scene = turn.settings(ConflictSettings), scene_in(turn, conflict.room)
    slow = scene is not None and scene.slow
    wait = (
        settings.slow_answer_hours * HOUR if slow else turn.settings(ConflictTiming).answer_minutes * MINUTE
    )
    turn.schedule(remind, conflict.id, wait * _REMIND_AT)
    turn.schedule(time_up, conflict.id, wait)
    if conflict.expected:
        turn.schedule(stop_expecting, conflict.id, settings.round_wait_seconds)


def set_deadlines(turn: Turn, event: ConflictChanged) -> None:
    conflict = event.conflict
    if conflict.state is State.WAITING:
        _start_clock(turn, conflict)
        return
    for action in (remind, time_up, stop_expecting):
        turn.cancel(action, conflict.id)


def restart_deadlines(turn: Turn, _: object) -> None:
    """Time that the server was down does not count against anyone."""
    for conflict in list(turn.all(Conflict)):
        if conflict.state is State.WAITING:
            _start_clock(turn, turn.change(conflict, reminded=False, active=()))


@timer("conflict_remind")
def remind(turn: Turn, number: int) -> None:
    conflict = turn.change(turn.get(Conflict, number), reminded=True)
    owing, deadline = frozenset(ask.who for ask in owed(turn, conflict)), turn.scheduled(time_up, number)
    left = spelt_out(deadline.due - turn.now if deadline else 0)
    then = " If you pose or move meanwhile, the server will then answer for you." if conflict.fight else ""
    text = f"Reminder: this {system_of(turn, conflict).noun} waits {left} more for you.{then}"
    turn.send(Message(rules_line(number, text), Kind.RULES, origin=conflict.room), owing)
    ask_for_answers(turn, conflict, owing)


def note_activity(turn: Turn, who: int) -> None:
    for conflict in turn.where(CONFLICTS_BY_REMINDED, who):
        turn.change(conflict, active=(*conflict.active, who))


def note_pose(turn: Turn, message: Message, _: Audience) -> None:
    if message.author:
        note_activity(turn, message.author.id)


@timer("conflict_expected")
def stop_expecting(turn: Turn, number: int) -> None:
    lifecycle.advance(turn, turn.get(Conflict, number).after(Step.CHANGE, expected=()))


@timer("conflict_deadline")
def time_up(turn: Turn, number: int) -> None:
    """Answer for the fighters who are about, and lapse the pairs of those who are away."""
    conflict = turn.get(Conflict, number).after(Step.CHANGE, expected=())
    while conflict.live and (asks := owed(turn, conflict)):
        away = [ask for ask in asks if not (conflict.fight and _is_about(turn, conflict, ask.who))]
        if away:
            names = listed({conflict.names[ask.who]: None for ask in away})
            moves = [move for move in conflict.live if any(ask.concerns(move) for ask in away)]
            conflict = lifecycle.lapse(
                turn, conflict, moves, f"No answer from {names}: {_lapsing(conflict, moves)}"
            )
        else:
            line = RulesLine(f"Time is up, so the server answers for {conflict.names[asks[0].who]}.")
            conflict = lifecycle.default_answer(turn, lifecycle.note(turn, conflict, line), asks[0])
    lifecycle.advance(turn, conflict)


def _is_about(turn: Turn, conflict: Conflict, who: int) -> bool:
    return who in conflict.active or turn.get(Character, who).account is None


def _lapsing(conflict: Conflict, moves: list[Move]) -> str:
    if len(moves) == len(conflict.live) or not conflict.fight:
        return "this lapses, with no effect."
    pairs = {" against ".join(conflict.names[who] for who in move.ends): None for move in moves}
    return f"{listed(pairs)} {'lapse' if len(pairs) > 1 else 'lapses'}, with no effect."


def lapse_where(
    turn: Turn, number: int, fits: Callable[[Move], bool], why: str, *, answered_too: bool = False
) -> bool:
    """Lapse a conflict's unanswered moves that fit. Returns whether there were any."""
    conflict = turn.find(Conflict, number)
    if conflict is None or conflict.state is not State.WAITING:
        return False
    asks = owed(turn, conflict)
    moves = [m for m in conflict.live if fits(m) and (answered_too or any(ask.concerns(m) for ask in asks))]
    if moves:
        lifecycle.advance(turn, lifecycle.lapse(turn, conflict, moves, f"{why}: {_lapsing(conflict, moves)}"))
    return bool(moves)


def on_block(turn: Turn, event: Blocked) -> None:
    mine, theirs = (set(turn.ids(CHARACTERS_BY_ACCOUNT, key)) for key in (event.blocker, event.blocked))
    for conflict in [conflict for who in mine for conflict in turn.where(CONFLICTS_BY_PARTY, who)]:
        whole = system_of(turn, conflict).indivisible and not theirs.isdisjoint(conflict.parties)

        def between(move: Move, whole: bool = whole) -> bool:
            return whole or not (mine.isdisjoint(move.ends) or theirs.isdisjoint(move.ends))

        if lapse_where(turn, conflict.id, between, "Called off") and conflict.fight:
            out = turn.add(
                SittingOut(turn.next_id("sitting out"), event.blocker, conflict.room, turn.now + HOUR)
            )
            turn.schedule(stop_sitting_out, out.id, HOUR)


def on_move(turn: Turn, event: Moved) -> None:
    """An ability's test holds a sheet still, which must not delay the start or end of practice."""
    who = event.character.id
    note_activity(turn, who)
    if ("practice" in event.origin.flags) != ("practice" in event.destination.flags):
        for conflict in turn.where(CONFLICTS_BY_PARTY, who):
            if not conflict.fight:
                why = f"{event.character.name} has left"
                lapse_where(turn, conflict.id, lambda move: move.actor == who and move.slot is not None, why)


def on_pause(turn: Turn, event: Paused) -> None:
    for conflict in turn.where(CONFLICTS_BY_ROOM, event.room):
        if not conflict.private:
            lapse_where(turn, conflict.id, lambda _: True, "Play is paused")


def on_deletion(turn: Turn, event: CharacterDeleted) -> None:
    gone = event.character
    turn.delete(turn.find(Missed, gone.id))
    turn.delete(turn.find(Stance, gone.id))
    for number in sorted(turn.ids(CONFLICTS_BY_PARTY, gone.id)):
        conflict = turn.find(Conflict, number)
        if conflict and conflict.state is State.WAITING:
            conflict = turn.change(
                conflict, expected=tuple(who for who in conflict.expected if who != gone.id)
            )
            why = f"{gone.name} is gone"
            if not lapse_where(turn, conflict.id, lambda move: gone.id in move.ends, why, answered_too=True):
                lifecycle.advance(turn, conflict)


def on_new_rules(turn: Turn, _: object) -> None:
    known = {"", *ruleset(turn).stats}
    for conflict in list(turn.all(Conflict)):
        orphaned = not system_of(turn, conflict).name

        def is_stale(move: Move, orphaned: bool = orphaned) -> bool:
            return orphaned or move.skill not in known

        lapse_where(turn, conflict.id, is_stale, "The rules have changed", answered_too=True)
