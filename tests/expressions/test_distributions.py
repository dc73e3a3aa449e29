"""Generated expressions, each built beside its own icepool die."""

import operator
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from throwdown.expressions import odds, parse, roll

ROLLS = 600
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "<": operator.lt, "==": operator.eq}


def dice(source):
    count, sides = source.randint(1, 3), source.choice([2, 3, 4, 6])
    die, target, kept = icepool.d(sides), source.randint(2, sides), source.randint(1, count)

    def hits(depth):
        again = hits(depth - 1) if depth else 0
        return die.map(lambda face: 1 + again if face == sides else int(face >= target))

    return source.choice(
        [
            lambda: (f"{count}d{sides}", count @ die),
            lambda: (f"{count}dF", count @ icepool.Die([-1, 0, 1])),
            lambda: (f"{count}D+{sides}", (count + sides // 3) @ icepool.d6 + sides % 3),
            lambda: (f"d{sides}!", die.explode(depth=9)),
            lambda: (f"{count}d{sides}kh{kept}", die.highest(count, kept)),
            lambda: (f"{count}d{sides}kl{kept}", die.lowest(count, kept)),
            lambda: ("2d2!kh1", icepool.d(2).explode(depth=9).highest(2, 1)),
            lambda: (f"({count}+1)d{sides}>={target}", (count + 1) @ hits(0)),
            lambda: (f"{count}d{sides}!>={target}", count @ hits(9)),
        ]
    )()


def generated(source, depth):
    if not depth:
        return dice(source)
    (a, first), (b, second) = generated(source, depth - 1), dice(source)
    symbol = source.choice(list(OPERATORS))
    return source.choice(
        [
            lambda: (
                f"(({a})+0){symbol}(({b})+0)",
                icepool.map(OPERATORS[symbol], first, second).map(int, star=False),
            ),
            lambda: (f"({a})/2", first // 2),
            lambda: (f"abs(3-({a})*1)", abs(3 - first)),
            lambda: (f"max({a}, {b})", icepool.highest(first, second)),
            lambda: (f"if(({a})>2, {b}, -1)", (first > 2).if_else(second, -1)),
            lambda: (f"({a})>2 and not ({b})>3", ((first > 2) & (second <= 3)).map(int, star=False)),
        ]
    )()


@pytest.mark.parametrize("seed", range(60))
def test_odds_are_icepools_and_rolls_follow_them(seed):
    source = random.Random(seed)
    text, die = generated(source, seed % 3)
    expression, expected = parse(text), {n: die.probability(n) for n in die if die[n]}
    found = odds(expression)
    assert {total: Fraction(ways, found.rolls) for total, ways in found.ways.items()} == expected, text
    seen = Counter(roll(expression, source).total for _ in range(ROLLS))
    assert set(seen) <= set(expected), text
    # By the Dvoretzky-Kiefer-Wolfowitz inequality, fair dice stray this far less than once in 100,000 times.
    gap = 0
    for total, chance in expected.items():
        gap += Fraction(seen[total], ROLLS) - chance
        assert abs(gap) < 0.101, text
