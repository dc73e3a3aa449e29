from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown.rulesets.published.dice import Dice, Reach
from throwdown.rulesets.published.errors import RuleError

codes = st.builds(Dice, st.integers(0, 12), st.integers(0, 2))


def oracle(dice):
    return dice.count @ icepool.d6 + dice.pips


@pytest.mark.parametrize("typed", ["3D+2", "3d+2", "3D + 2", " 3 d +2 ", "3d6+2", "2D+5", "3D\u00a0+\u00a02"])
def test_a_code_is_read_as_people_type_it(typed):
    assert Dice.parse(typed) == Dice(3, 2)


@pytest.mark.parametrize("typed", ["", "3", "D", "3D+", "3D-1", "3d20", "3d66", "-3D", "3.5D", "1 2D", "³D"])
def test_anything_else_is_refused_with_examples(typed):
    with pytest.raises(RuleError, match=r"3D\+1"):
        Dice.parse(typed)


@pytest.mark.parametrize("typed", ["51D", "99999D", "9" * 9000 + "D", "1D+99999"], ids=len)
def test_huge_codes_meet_the_stated_limit(typed):
    with pytest.raises(RuleError, match="50D"):
        Dice.parse(typed)


@pytest.mark.parametrize(
    ("code", "ways"),
    [
        ("3D", [135, 20, 0, 0, 0, 0]),
        ("3D+2", [181, 56, 1, 0, 0, 0]),
        ("4D", [1170, 575, 70, 0, 0, 0]),
        ("5D", [7650, 6054, 2373, 252, 1, 0]),
        ("6D", [46572, 43821, 29715, 9604, 918, 462]),
    ],
)
def test_ways_to_meet_each_difficulty(code, ways):
    assert [Dice.parse(code).ways(target) for target in (10, 15, 20, 25, 30, 31)] == ways


def test_reach():
    assert [Dice(count).reach(Reach.LIKELY) for count in range(7)] == [0, 6, 12, 17, 22, 26, 30]
    assert Dice(6, 1).reach(Reach.LIKELY) == 31
    assert Dice(6).reach(Reach.MAXIMUM) == 36


@settings(derandomize=True, deadline=None)
@given(codes, st.integers(-5, 80))
def test_odds_agree_with_icepool(dice, target):
    assert dice.chance(target) == oracle(dice).probability(">=", target)
    assert Dice.parse(str(dice)) == dice
    likely = dice.reach(Reach.LIKELY)
    assert oracle(dice).probability(">=", likely) >= Fraction(1, 100) > oracle(dice).probability(">", likely)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(codes, codes, st.integers(0, 10))
def test_opposed_odds_agree_with_icepool(mine, theirs, floor):
    beats = oracle(mine) > icepool.highest(oracle(theirs), floor)
    assert mine.chance_to_beat(theirs, floor) == beats.probability(True)
