"""A D6 roll that is stored until its conflict resolves: an action in a combat round, or a treatment."""

import attrs

from throwdown.features.conflict import Move, Reveal
from throwdown.features.dice import Goal, RollTerms, tell_roll
from throwdown.features.published_rules.beats import as_told, thrown
from throwdown.features.published_rules.model import rulebook
from throwdown.rulesets.published.book import Difficulty, Rulebook
from throwdown.rulesets.published.rolls import Pool, require_dice, require_reach, roll


@attrs.frozen
class Attempt:
    pool: Pool
    goal: Difficulty | None = None
    rival: int | None = None
    against: Pool | None = None

    def require_possible(self, book: Rulebook, pool: Pool) -> None:
        """Given its pool after any other actions. A bonus that the player typed makes nothing possible."""
        require_dice(pool)
        require_dice(pool.unaided)
        if book.is_power(pool.name) and self.goal:
            require_reach(book, pool.unaided, self.goal)


def no_feat(book: Rulebook, skill: str, *, has_goal: bool) -> tuple[str, dict[str, str]] | None:
    """The line of beats.toml that follows a power's roll with no feat."""
    return ("no_feat", {"skill": skill}) if book.is_power(skill) and not has_goal else None


def tell_attempt(reveal: Reveal, move: Move, pool: Pool) -> bool:
    """Roll `pool` for the move's `Attempt`. Returns whether it succeeded."""
    turn, attempt = reveal.turn, move.read(Attempt)
    own, theirs = thrown(as_told(turn, move.actor, roll(pool, turn.dice))), None
    if attempt.rival and attempt.against:
        theirs = thrown(as_told(turn, attempt.rival, roll(attempt.against, turn.dice)))
    goal = Goal(attempt.goal.name, attempt.goal.target) if attempt.goal else None
    caveat = no_feat(rulebook(turn), pool.name, has_goal=goal is not None)
    return tell_roll(reveal, move, RollTerms(own, goal, theirs, caveat=caveat), attempt.rival)
