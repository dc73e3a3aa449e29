"""Treating wounds: a roll with a result."""

from throwdown.engine import Nearby, Turn, command, playing
from throwdown.features.conflict import lifecycle
from throwdown.features.conflict.eligibility import new_conflict
from throwdown.features.conflict.records import Conflict, Move, RulesLine
from throwdown.features.conflict.reveal import Reveal
from throwdown.features.conflict.systems.rolls import Attempt, Rolling, tell_attempt
from throwdown.features.sheets import admit_patient, rulebook, sheet_of
from throwdown.rules.health import healed, healing_difficulty
from throwdown.rules.rolls import action_pools


class Treatment(Rolling):
    name = noun = "treatment"

    def declaration(self, conflict: Conflict, move: Move) -> list[RulesLine]:
        whom = "their own wounds" if move.target == move.actor else conflict.names[move.opponent]
        return [move.announced(f"{conflict.names[move.actor]} treats {whom}")]

    def resolve(self, reveal: Reveal) -> None:
        (move,) = reveal.conflict.live
        if tell_attempt(reveal, move, move.read(Attempt).pool):
            reveal.after[move.opponent] = healed(reveal.book, reveal.before[move.opponent])


TREATMENT = Treatment()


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
    conflict = new_conflict(turn, TREATMENT, private=patient.companion_of is not None)
    lifecycle.declare(turn, conflict, Move(me.id, patient.id, terms=Attempt(pool, goal)))
