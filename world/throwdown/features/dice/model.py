"""A roll as it is asked for, and as it comes out."""

from collections.abc import Callable, Sequence

import attrs

from throwdown.chance import Roller
from throwdown.engine import Character, strong
from throwdown.expressions import Distribution, Expression, Scope, no_names, odds, roll


@attrs.frozen
class Goal:
    """A total to meet."""

    name: str
    target: int

    @property
    def label(self) -> str:
        """`Moderate (15)`, or just `15` for a bare number."""
        return self.name if self.name == str(self.target) else f"{self.name} ({self.target})"


@attrs.frozen
class OutcomeBand:
    """The name of every total from `least` up to the next band. The lowest band also takes all below it."""

    name: str
    least: int


@attrs.frozen
class Thrown:
    label: str
    total: int
    dice: tuple[int, ...] = ()
    faces: str = ""  # such as `[3 4 2]`. Empty where the dice are hidden
    band: str = ""
    score: int | None = None  # where a higher total is not the better one

    @property
    def result(self) -> int:
        """What meets a difficulty, or a rival's roll."""
        return self.total if self.score is None else self.score

    def __str__(self) -> str:
        """`Blaster 5D, wounds -1D = 4D [3 4 2 6] 15`"""
        notes = ", ".join(filter(None, (self.band, "" if self.score is None else f"score {self.score}")))
        total = strong(str(self.total)) + (f" ({notes})" if notes else "")
        return " ".join(filter(None, (self.label, self.faces, total)))


@attrs.frozen
class StatDice:
    """What a ruleset makes of a typed roll, for one character."""

    label: str  # such as `Fight = 4dF+2`
    expression: Expression
    scope: Scope = no_names
    stat: str = ""  # the stats in it, with none of their numbers. Empty for bare dice
    bands: Sequence[OutcomeBand] = ()  # lowest first
    score: Callable[[int], int] | None = None  # of a total, where a higher one is not the better

    def throw(self, roller: Roller, *, hidden: bool) -> Thrown:
        rolled = roll(self.expression, roller, self.scope)
        reached = [band for band in self.bands if band.least <= rolled.total] or self.bands[:1]
        band = reached[-1].name if reached else ""
        score = self.score(rolled.total) if self.score else None
        if hidden:  # a total beside its score would give the stat away
            return Thrown(self.stat or "dice", rolled.total if score is None else score, band=band)
        return Thrown(self.label, rolled.total, rolled.dice, rolled.shown, band, score)

    def odds(self) -> Distribution:
        return odds(self.expression, self.scope)

    def results(self) -> Distribution:
        """The odds of `Thrown.result`."""
        return self.odds().mapped(self.score) if self.score else self.odds()


@attrs.frozen
class RollRequest:
    """A +roll or +odds, with every part of it looked up."""

    typed: Expression
    dice: StatDice
    goal: Goal | None = None
    reason: str = ""
    rival: Character | None = None
    theirs: Expression | None = None  # what the rival resists with
    irregular: bool = False  # the roller chose the rival's dice, or gave themselves a bonus
