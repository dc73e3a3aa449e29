"""Treating wounds: a roll with a result."""

import attrs

from throwdown.engine import DAY, Character, Index, Nearby, Refused, Turn, command, playing, spelt_out, timer
from throwdown.features.conflict import Conflict, Move, Reveal, RulesLine, declare, new_conflict
from throwdown.features.dice import RollSystem
from throwdown.features.published_rules.model import rulebook
from throwdown.features.published_rules.rolls import Attempt, tell_attempt
from throwdown.features.safety import blocks_between
from throwdown.features.sheets import BeforeSheetChange, Practice, catch_up, companion_of, own_sheet, sheet_of
from throwdown.rulesets.published.health import healed, healing_difficulty
from throwdown.rulesets.published.rolls import action_pools


class Treatment(RollSystem):
    name = noun = "treatment"

    def declaration(self, conflict: Conflict, move: Move) -> list[RulesLine]:
        whom = "their own wounds" if move.target == move.actor else conflict.names[move.opponent]
        return [move.announced(f"{conflict.names[move.actor]} treats {whom}")]

    def resolve(self, reveal: Reveal) -> None:
        (move,) = reveal.conflict.live
        if tell_attempt(reveal, move, move.read(Attempt).pool):
            reveal.after[move.opponent] = healed(rulebook(reveal.turn), reveal.before[move.opponent])
            note_success(reveal.turn, move.opponent)


TREATMENT = Treatment()


@attrs.frozen
class TreatmentTry:
    """An account has tried to treat this patient within the last day."""

    id: int
    account: int | None
    patient: int
    until: float


TRIES = Index(TreatmentTry, lambda tried: ((tried.account, tried.patient),))


@timer("core.treatment_try")
def forget_try(turn: Turn, key: int) -> None:
    turn.delete(turn.find(TreatmentTry, key))


def admit_patient(turn: Turn, patient: Character) -> None:
    """Use up the account's try for the day. What is undone on leaving a practice room is free."""
    for party in (turn.me, patient):
        turn.emit_event(BeforeSheetChange(party.id))
        catch_up(turn, party.id)
    if blocks_between(turn, turn.me, patient):
        raise Refused(f"You cannot treat {patient.name}.")
    if not sheet_of(turn, patient.id).hp_lost:
        raise Refused(f"{patient.name} is not hurt.")
    if turn.find(Practice, patient.id):
        return
    treated = own_sheet(turn, patient.id).treated
    if treated is not None and (wait := treated + DAY - turn.now) > 0:
        raise Refused(f"{patient.name} has been treated today. Try again in {spelt_out(wait)}.")
    for tried in turn.where(TRIES, (turn.me.account, patient.id)):
        again = spelt_out(tried.until - turn.now)
        raise Refused(f"You have had your try on {patient.name}, and get another in {again}. Others may try.")
    tried = TreatmentTry(turn.next_id("core.treatment_try"), turn.me.account, patient.id, turn.now + DAY)
    turn.schedule(forget_try, turn.add(tried).id, DAY)


def note_success(turn: Turn, patient: int) -> None:
    if not turn.find(Practice, patient):
        turn.add(attrs.evolve(own_sheet(turn, patient), treated=turn.now))


@command("+heal [<who>]", needs=(playing,))
def heal(turn: Turn, who: Nearby | None = None) -> None:
    """Treat someone here, or yourself. Success lifts them by one wound band.

    The worse the wound, the harder the roll. Each player gets one try a day on a patient, and a patient one
    success. Healing does not let someone who was knocked out fight again any sooner.
    """
    me, patient, book = turn.me, who or turn.me, rulebook(turn)
    admit_patient(turn, patient)
    goal = healing_difficulty(book, sheet_of(turn, patient.id))
    (pool,) = action_pools(book, sheet_of(turn, me.id), book.basics.medicine)
    if (best := pool.dice.totals[-1]) < goal.target:
        raise Refused(
            f"That wound needs {goal.label}, and your {pool} gives at most {best}. Find a better medic."
        )
    conflict = new_conflict(turn, TREATMENT, private=companion_of(turn, patient) is not None)
    declare(turn, conflict, Move(me.id, patient.id, terms=Attempt(pool, goal)))
