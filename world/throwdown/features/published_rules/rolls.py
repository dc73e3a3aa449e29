"""A roll for its own sake: made at once, or as one action of a combat round."""

import attrs

from throwdown.features.conflict import Conflict, Facts, Move, Reveal, System
from throwdown.features.published_rules.beats import roll_for, shown
from throwdown.features.published_rules.model import rulebook
from throwdown.rulesets.published.book import Difficulty, Rulebook
from throwdown.rulesets.published.rolls import Pool, require_dice, require_reach


@attrs.frozen
class Attempt:
    pool: Pool
    goal: Difficulty | None = None
    rival: int | None = None
    against: Pool | None = None

    def require_possible(self, book: Rulebook, pool: Pool) -> None:
        """Given its pool after any other actions. A power's goal must be a feat within reach."""
        require_dice(pool)
        if book.is_power(pool.name) and self.goal:
            require_reach(book, pool, self.goal)


def tell_attempt(reveal: Reveal, move: Move, pool: Pool) -> bool:
    """Roll `pool` for the move's `Attempt`. Returns whether it succeeded."""
    attempt = move.read(Attempt)
    rolled = roll_for(reveal, move.actor, "skill", pool)
    goal = attempt.goal
    made = goal is None or rolled.meets(goal.target)
    name = "roll" if goal is None else "roll_succeeds" if made else "roll_fails"
    reveal.word(name, move.actor, roll=shown(rolled), total=rolled.total, goal=goal.label if goal else "")
    if goal is None and rulebook(reveal.turn).is_power(pool.name):
        reveal.word("no_feat", move.actor, skill=pool.name)
    if attempt.rival and attempt.against:
        opposed = roll_for(reveal, attempt.rival, "skill", attempt.against)
        reveal.word("roll", attempt.rival, roll=shown(opposed), total=opposed.total)
        if made:
            made = rolled.beats(opposed)
            name = "win" if made else "tie" if rolled.total == opposed.total else "hold"
            reveal.word(name, move.actor, attempt.rival, first=rolled.total, second=opposed.total)
        reveal.decide(move, move.actor if made else attempt.rival)
    if attempt.rival or goal:
        reveal.show(move, success=made)
    return made


class Rolling(System):
    name = noun = "roll"
    fight = False

    def asks(self, conflict: Conflict) -> tuple[()]:
        return ()

    def resolve(self, reveal: Reveal) -> None:
        (move,) = reveal.conflict.live
        tell_attempt(reveal, move, move.read(Attempt).pool)

    def facts(self, conflict: Conflict, move: Move) -> Facts:
        goal = move.read(Attempt).goal
        return {"difficulty": goal.target if goal else None, "success": None}

    def arranged(self, moves: list[Facts]) -> Facts:
        return {key: moves[0][key] for key in ("difficulty", "success", "winner")}


ROLL = Rolling()
