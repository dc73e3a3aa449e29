"""Runs every conflict through the table of states, whatever its rule system."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import attrs

from throwdown.engine import Character, Kind, Refused, Turn, timer
from throwdown.features.conflict.archive import keep, move_to_archive
from throwdown.features.conflict.broadcast import audience_of, publish, tell, tell_beat
from throwdown.features.conflict.changes import apply_changes
from throwdown.features.conflict.prompts import send_prompts
from throwdown.features.conflict.records import (
    Ask,
    Conflict,
    ConflictChanged,
    ConflictSettings,
    ConflictTiming,
    Ending,
    Move,
    Outcome,
    RulesLine,
    Wants,
    rules_line,
)
from throwdown.features.conflict.reveal import Reveal
from throwdown.features.conflict.stance import StanceStyle, answers_itself, style_of
from throwdown.features.conflict.states import State, Step
from throwdown.features.conflict.system import System, owed, system_of
from throwdown.features.sheets import catch_up, health_of
from throwdown.ruleset import HP


@attrs.frozen
class ActingFor:
    """A GM is giving a command for someone. The first conflict that it touches says so."""

    id: int  # the one acted for
    line: RulesLine


def declare(turn: Turn, conflict: Conflict, *moves: Move) -> None:
    """Add moves to a conflict from `entry.conflict_for`, announce them and ask for the answers."""
    first = len(conflict.moves)
    if first + len(moves) > (most := turn.settings(ConflictSettings).declarations):
        raise Refused(f"One conflict takes at most {most} declarations.")
    conflict = _credited(turn, conflict)
    for move in moves:
        conflict = _with_move(turn, conflict, move)
    if not first:
        turn.emit_event(ConflictChanged(conflict))
    advance(turn, conflict, conflict.moves[first:], opening=not first)


def answer(turn: Turn, conflict: Conflict, ask: Ask, value: int, echo: str = "") -> None:
    """Take a party's answer. `echo` is how it reads to whoever typed it, and goes nowhere else."""
    advance(turn, _with_answer(turn, _credited(turn, conflict), ask, value, echo))


def revise(turn: Turn, conflict: Conflict, changed: Sequence[Move], *lines: RulesLine) -> None:
    """The totals of these moves have changed, so whatever was thrown for them is thrown again."""
    system, by_number = system_of(turn, conflict), {move.number: move for move in changed}
    moves = tuple(by_number.get(move.number, move) for move in conflict.moves)
    conflict = note(turn, _credited(turn, conflict).after(Step.CHANGE, moves=moves), *lines)
    stale = [key for move in changed for key in system.reopens(conflict, move)]
    advance(turn, _reopened(turn, conflict, stale), changed)


def _credited(turn: Turn, conflict: Conflict) -> Conflict:
    acting_for = turn.find(ActingFor, turn.actor)
    turn.delete(acting_for)
    return note(turn, conflict, acting_for.line) if acting_for else conflict


def _reopened(turn: Turn, conflict: Conflict, keys: Collection[str]) -> Conflict:
    asks = system_of(turn, conflict).asks(conflict) if any(key in conflict.answers for key in keys) else ()
    thrown = (ask for ask in asks if ask.wants == Wants.THROW and ask.key in conflict.answers)
    again = [ask.who for ask in thrown if ask.key in keys]
    tell(turn, conflict, [RulesLine(f"{conflict.names[who]} throws afresh.") for who in again])
    return without_answers(conflict, keys)


def note(turn: Turn, conflict: Conflict, *lines: RulesLine) -> Conflict:
    """Tell everyone something, and keep it on the record."""
    tell(turn, conflict, lines)
    return keep(turn, attrs.evolve(conflict, notes=(*conflict.notes, *lines)))


def end_moves(turn: Turn, conflict: Conflict, endings: Mapping[int, Ending], *lines: RulesLine) -> Conflict:
    """End moves, by their numbers, with no throw or roll. Follow it with `advance`."""
    system, conflict = system_of(turn, conflict), _credited(turn, conflict)
    if system.indivisible:
        endings = {move.number: next(iter(endings.values())) for move in conflict.live}
    moves = tuple(attrs.evolve(move, ending=endings.get(move.number, move.ending)) for move in conflict.moves)
    conflict = conflict.after(Step.CHANGE, moves=moves)
    needed = {ask.key for ask in system.asks(conflict)}
    return note(turn, without_answers(conflict, conflict.answers.keys() - needed), *lines)


def lapse(turn: Turn, conflict: Conflict, moves: Iterable[Move], why: str) -> Conflict:
    endings = {move.number: Ending(Step.LAPSE) for move in moves}
    return end_moves(turn, conflict, endings, RulesLine(why)) if endings else conflict


def without_answers(conflict: Conflict, keys: Iterable[str]) -> Conflict:
    stale = set(keys)
    return conflict.after(Step.CHANGE, answers={k: v for k, v in conflict.answers.items() if k not in stale})


def default_answer(turn: Turn, conflict: Conflict, ask: Ask) -> Conflict:
    """The server gives a party's answer. Follow it with `advance`."""
    return _with_answer(turn, conflict, ask, system_of(turn, conflict).default(turn, conflict, ask))


def _answer_itself(turn: Turn, conflict: Conflict, ask: Ask) -> Conflict:
    system = system_of(turn, conflict)
    if style_of(turn, ask.who) is StanceStyle.FIGHT and (move := system.strike_back(turn, conflict, ask)):
        return _with_move(turn, conflict, move)
    return default_answer(turn, conflict, ask)


def advance(turn: Turn, conflict: Conflict, fresh: Sequence[Move] = (), *, opening: bool = False) -> None:
    """Store a waiting conflict, give the answers that need nobody, and reveal it if none is owed.

    Prompts go to those whom the `fresh` moves concern, or at its opening, to all.
    """
    turn.add(conflict)
    declared = len(conflict.moves)
    while asks := owed(turn, conflict) if conflict.live else []:
        if automatic := next((ask for ask in asks if answers_itself(turn, conflict, ask)), None):
            conflict = _answer_itself(turn, conflict, automatic)
            continue
        fresh = (*fresh, *conflict.moves[declared:])
        send_prompts(turn, conflict, [ask for ask in asks if opening or any(map(ask.concerns, fresh))])
        publish(turn, conflict)
        return
    _beat(
        turn, attrs.evolve(conflict, outcome=_decided(turn, conflict), notes_before_beats=len(conflict.notes))
    )


def _decided(turn: Turn, conflict: Conflict) -> Outcome:
    system, reveal = system_of(turn, conflict), Reveal(turn, conflict)
    if conflict.live:
        system.resolve(reveal)
    for move in conflict.moves:
        if move.ending and move.ending.winner is not None:
            system.award(reveal, move, move.ending.winner)
            _harm_early(system, reveal, move, move.ending)
    return reveal.outcome()


def _harm_early(system: System, reveal: Reveal, move: Move, ending: Ending) -> None:
    """Do the harm of a move that ended early: a conceded hit, or the HP that were agreed or ruled."""
    if not all(reveal.turn.find(Character, who) for who in move.ends):
        return
    if ending.step is Step.CONCEDE and move.hits and ending.winner == move.actor:
        system.land(reveal, move)
    elif ending.hp_lost and ending.winner and (loser := move.other(ending.winner)):
        reveal.change(loser, HP, -ending.hp_lost)
        reveal.show(move, hp_lost=min(ending.hp_lost, reveal.rules.health(reveal.before[loser]).hp))


@timer("conflict_beat")
def next_beat(turn: Turn, number: int) -> None:
    _beat(turn, turn.get(Conflict, number))


def _beat(turn: Turn, conflict: Conflict) -> None:
    outcome, was = conflict.outcome, conflict.state
    assert outcome
    last = conflict.shown + 1 == len(outcome.beats)
    conflict = conflict.after(outcome.step if last else Step.REVEAL, shown=conflict.shown + 1)
    tell_beat(turn, conflict, last=last)
    if last:
        conflict = attrs.evolve(conflict, outcome=apply_changes(turn, outcome, conflict.room))
        move_to_archive(turn, conflict)
        for who in conflict.names:
            catch_up(turn, who)
    else:
        turn.add(conflict)
        turn.schedule(next_beat, conflict.id, turn.settings(ConflictTiming).beat_seconds)
    publish(turn, conflict)
    if last or was is State.WAITING:
        turn.emit_event(ConflictChanged(conflict))


def with_parties(turn: Turn, conflict: Conflict, parties: Iterable[int]) -> Conflict:
    """Take the names and health of those who are not in it yet."""
    joining = [who for who in parties if who not in conflict.parties]
    return conflict.after(
        Step.CHANGE,
        names=conflict.names | {who: turn.get(Character, who).name for who in joining},
        health=conflict.health | {who: health_of(turn, who) for who in joining if conflict.fight},
    )


def _with_move(turn: Turn, conflict: Conflict, move: Move) -> Conflict:
    system, move = system_of(turn, conflict), attrs.evolve(move, number=len(conflict.moves))
    stale = list(system.reopens(conflict, move))
    conflict = with_parties(turn, conflict, move.ends).after(Step.CHANGE, moves=(*conflict.moves, move))
    tell(turn, conflict, system.declaration(conflict, move))
    return turn.add(_reopened(turn, conflict, stale))


def _typist(turn: Turn) -> set[int | None]:
    """Whoever sees the echo of an answer: its party, or the GM who gave it for them."""
    return {turn.actor if turn.session_id is None else turn.session.character}


def _with_answer(turn: Turn, conflict: Conflict, ask: Ask, value: int, echo: str = "") -> Conflict:
    conflict = turn.add(conflict.after(Step.CHANGE, answers=conflict.answers | {ask.key: value}))
    if owed(turn, conflict) or ask.wants != Wants.THROW:  # after the last throw, the hands say it
        text = f"{conflict.names[ask.who]} {system_of(turn, conflict).answered(conflict, ask, value)}."
        if echo:
            turn.tell(rules_line(conflict.id, echo), Kind.RULES)
        tell(
            turn,
            conflict,
            [RulesLine(text)],
            audience_of(turn, conflict) - (_typist(turn) if echo else set()),
        )
    return conflict
