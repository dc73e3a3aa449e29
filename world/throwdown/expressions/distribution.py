"""Exact odds, from icepool. It is slow to import, so that waits until someone asks for odds.

The cost of each step is estimated before it is taken, so too large a roll is refused without the wait.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import attrs

from throwdown.expressions.dice import Handful
from throwdown.expressions.errors import ExpressionError
from throwdown.expressions.evaluation import Evaluator, Scope, no_names
from throwdown.expressions.limits import MOST_EXPLOSIONS, MOST_WORK
from throwdown.expressions.operators import BINARY, apply, as_number
from throwdown.expressions.tree import Expression
from throwdown.libraries import preload

# Measured costs, in the unit of MOST_WORK.
_PER_STEP, _PER_OUTCOME = 400, 20
_BITS_PER_PAIR = 250  # counts with more bits than this take longer to multiply


@attrs.frozen
class Distribution:
    ways: Mapping[int, int]  # how many of the equally likely rolls give each total, lowest total first

    @property
    def rolls(self) -> int:
        return sum(self.ways.values())

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), self.rolls)

    def chance(self, least: int | None = None, most: int | None = None) -> Fraction:
        """Of a total from `least` to `most`. Either may be left open."""
        fitting = (
            ways
            for total, ways in self.ways.items()
            if (least is None or total >= least) and (most is None or total <= most)
        )
        return Fraction(sum(fitting), self.rolls)

    def mapped(self, function: Callable[[int], int]) -> "Distribution":
        """The same rolls, with each total replaced by what the function makes of it."""
        ways: Counter[int] = Counter()
        for total, count in self.ways.items():
            ways[function(total)] += count
        return Distribution(dict(sorted(ways.items())))

    def chance_to_beat(self, other: "Distribution", least: int | None = None) -> Fraction:
        """Of a total that is above the other's, and is at least `least`."""
        wins = beaten = 0
        for total in sorted({*self.ways, *other.ways}):
            if least is None or total >= least:
                wins += self.ways.get(total, 0) * beaten
            beaten += other.ways.get(total, 0)
        return Fraction(wins, self.rolls * other.rolls)


class _Odds(Evaluator):
    """A value that depends on dice is an `icepool.Die`. Any other stays a plain number or text."""

    def __init__(self, scope: Scope) -> None:
        preload("icepool")
        import icepool  # type: ignore[import-untyped]

        super().__init__(scope)
        self._icepool: Any = icepool
        self._work = 0

    def as_die(self, value: Any) -> Any:
        return self._icepool.Die([as_number(value)]) if isinstance(value, int | str) else value

    def _spend(self, pairs: int, outcomes: int, bits: int = 0) -> None:
        self._work += _PER_STEP + pairs + pairs * bits // _BITS_PER_PAIR + outcomes * _PER_OUTCOME
        if self._work > MOST_WORK:
            raise ExpressionError("That roll is too large to work out exactly. Try fewer dice or sides.")

    def combine(self, symbol: str, left: Any, right: Any) -> Any:
        if isinstance(left, int | str) and isinstance(right, int | str):
            return apply(symbol, left, right)
        if symbol == "+" and isinstance(left, int) and left == 0:
            return right
        left, right = self.as_die(left), self.as_die(right)
        if symbol == "/" and 0 in right:
            raise ExpressionError("That may divide by zero.")
        pairs = len(left) * len(right)
        span = sum(die.max_outcome() - die.min_outcome() + 1 for die in (left, right))
        outcomes = pairs if symbol == "*" else min(pairs, span)
        self._spend(pairs, outcomes, (left.denominator() * right.denominator()).bit_length())
        result = left.binary_operator(right, BINARY[symbol])
        as_number(max(result.max_outcome(), -result.min_outcome()))
        return result

    def choose(self, condition: Any, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
        if isinstance(condition, int | str):
            return super().choose(condition, yes, no)
        false = condition.quantity(0)
        branches = [(yes, condition.denominator() - false), (no, false)]
        dice = [self.as_die(branch()) for branch, ways in branches if ways]
        self._spend(0, 2 * sum(map(len, dice)))
        return self._icepool.Die(dice, times=[ways for _, ways in branches if ways])

    def dice(self, handful: Handful) -> Any:
        if not handful.count:
            return 0
        die = self._one_die(handful)
        count, kept, size = handful.count, handful.kept, len(die)
        if kept == count:
            return self._times(count, die)
        span = die.max_outcome() - die.min_outcome() + 1
        pairs = size * span * kept * (6 + kept * count // 3) + 50 * size * count * (1 + kept // 4)
        self._spend(pairs, span * kept, count * die.denominator().bit_length())
        pool = die.pool(count)
        # icepool's cache of pools, and the evaluator behind `pool.sum()`, would keep every pool for good.
        self._icepool.Pool.clear_cache()
        summing = self._icepool.evaluator.SumEvaluator()
        return summing.evaluate(pool.lowest(kept) if handful.lowest else pool.highest(kept))

    def _one_die(self, handful: Handful) -> Any:
        """What one die scores, with its explosions."""
        scores = [handful.score(face) for face in handful.faces]
        self._spend(0, len(scores))
        die = self._icepool.Die(scores)
        for _ in range(MOST_EXPLOSIONS if handful.explodes else 0):
            self._spend(0, len(scores) + 2 * len(die))
            die = self._icepool.Die([*scores[:-1], die + scores[-1]])
        return die

    def _times(self, count: int, die: Any) -> Any:
        """The sum of so many, by doubling."""
        if count == 1:
            return die
        half = self._times(count // 2, die)
        both = self.combine("+", half, half)
        return self.combine("+", both, die) if count % 2 else both


def odds(expression: Expression, scope: Scope = no_names) -> Distribution:
    """The exact chance of each total that `roll` can give."""
    evaluator = _Odds(scope)
    die = evaluator.as_die(evaluator.run(expression))
    return Distribution({int(total): ways for total, ways in die.items() if ways})
