"""Treating wounds: a roll with a result."""

import attrs

from throwdown.engine import DAY, Character, Nearby, Refused, Turn, command, playing, spelt_out
from throwdown.features.conflict import Conflict, Move, Reveal, RulesLine, declare, new_conflict
from throwdown.features.published_rules.model import rulebook
from throwdown.features.published_rules.rolls import Attempt, Rolling, tell_attempt
from throwdown.features.safety import blocks_between
from throwdown.features.sheets import BeforeSheetChange, Practice, catch_up, companion_of, own_sheet, sheet_of
from throwdown.rulesets.published.health import healed, healing_difficulty
from throwdown.rulesets.published.rolls import action_pools


class Treatment(Rolling):
    name = noun = "treatment"

    def declaration(self, conflict: Conflict, move: Move) -> list[RulesLine]:
        whom = "their own wounds" if move.target == move.actor else conflict.names[move.opponent]
        return [move.announced(f"{conflict.names[move.actor]} treats {whom}")]

    def resolve(self, reveal: Reveal) -> None:
        (move,) = reveal.conflict.live
        if tell_attempt(reveal, move, move.read(Attempt).pool):
            reveal.after[move.opponent] = healed(rulebook(reveal.turn), reveal.before[move.opponent])


TREATMENT = Treatment()


def admit_patient(turn: Turn, patient: Character) -> None:
    """Use up the patient's treatment for the day. What is undone on leaving a practice room is free."""
    for party in (turn.me, patient):
        turn.emit_event(BeforeSheetChange(party.id))
        catch_up(turn, party.id)
    own = own_sheet(turn, patient.id)
    if blocks_between(turn, turn.me, patient):
        raise Refused(f"You cannot treat {patient.name}.")
    if not own.sheet.hp_lost:
        raise Refused(f"{patient.name} is not hurt.")
    if turn.find(Practice, patient.id):
        return
    if own.treated is not None and (wait := own.treated + DAY - turn.now) > 0:
        raise Refused(f"{patient.name} has been treated today. Try again in {spelt_out(wait)}.")
    turn.add(attrs.evolve(own, treated=turn.now))


@command("+heal [<who>]", needs=(playing,))
def heal(turn: Turn, who: Nearby | None = None) -> None:
    """Treat someone here, or yourself. Success lifts them by one wound band.

    The worse the wound, the harder the roll. A patient can be treated once a day, whether or not it
    works. Healing does not let someone who was knocked out fight again any sooner.
    """
    me, patient, book = turn.me, who or turn.me, rulebook(turn)
    admit_patient(turn, patient)
    goal = healing_difficulty(book, sheet_of(turn, patient.id))
    (pool,) = action_pools(book, sheet_of(turn, me.id), book.basics.medicine)
    conflict = new_conflict(turn, TREATMENT, private=companion_of(turn, patient) is not None)
    declare(turn, conflict, Move(me.id, patient.id, terms=Attempt(pool, goal)))
