"""Any difference between two sheets can be applied as changes, and undone."""

import random
from functools import reduce

import attrs
import pytest

from throwdown.ruleset import differences
from throwdown.rulesets.published.fields import apply, fields
from throwdown.rulesets.published.gear import new_gear, tear
from throwdown.rulesets.published.health import hurt
from throwdown.rulesets.published.sheet import new_sheet


def any_sheet(book, dice):
    sheet = new_sheet(book, dice.choice([*book.archetypes.values(), *book.npcs.values()]))
    gear = [
        new_gear(book, kind, dice.choice(list(book.clearances)))
        for kind in dice.choices(list(book.gear)[:3], k=3)
    ]
    gear = [tear(book, piece)[0] if dice.random() < 0.5 else piece for piece in gear[: dice.randint(0, 3)]]
    return hurt(book, attrs.evolve(sheet, gear=tuple(gear)), dice.choice([0, 3, 99]))


@pytest.mark.parametrize("seed", range(5))
def test_changes_lead_from_any_sheet_to_any_other_and_back(book, seed):
    dice = random.Random(seed)
    for _ in range(40):
        before, after = any_sheet(book, dice), any_sheet(book, dice)
        changes = differences(1, fields(before), fields(after))
        there = reduce(lambda sheet, change: apply(book, sheet, change), changes, before)
        assert fields(there) == fields(after)
        back = reduce(lambda sheet, change: apply(book, sheet, change.inverse), reversed(changes), there)
        assert fields(back) == fields(before)
