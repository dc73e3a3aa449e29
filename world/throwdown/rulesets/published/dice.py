"""Dice codes and their exact odds."""

import re
from enum import StrEnum
from fractions import Fraction
from math import comb
from typing import Self

import attrs

from throwdown.chance import LIKELY
from throwdown.rulesets.published.errors import RuleError

SIDES = 6
PIPS_PER_DIE = 3
MOST_DICE = 50

_CODE = re.compile(r"([0-9]+)\s*d(\s*6)?(?:\s*\+\s*([0-9]+))?", re.IGNORECASE)


class Reach(StrEnum):
    LIKELY = "likely"
    MAXIMUM = "maximum"


@attrs.frozen(order=True)
class Dice:
    """Six-sided dice plus up to two pips. Three pips make a die."""

    count: int
    pips: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        code = _CODE.fullmatch(text.strip())
        if not code:
            raise RuleError("That is not a dice code. Dice are six-sided: write 3D, 3D+1 or 3D+2.")
        # Unlike int, float takes any number of digits.
        pips = float(code[1]) * PIPS_PER_DIE + float(code[3] or 0)
        if pips >= (MOST_DICE + 1) * PIPS_PER_DIE:
            raise RuleError(f"That is too many dice. The limit is {MOST_DICE}D.")
        dice = cls.from_pips(int(pips))
        if code[2] and dice.count != float(code[1]):
            raise RuleError(
                f"{float(code[1]):.0f}d6+{float(code[3]):.0f} adds a flat number, which a D6 code cannot:"
                f" three pips make a die. Write {dice} if you mean that, or add at most 2."
            )
        return dice

    @classmethod
    def from_pips(cls, pips: int) -> Self:
        return cls(*divmod(pips, PIPS_PER_DIE))

    @property
    def in_pips(self) -> int:
        return self.count * PIPS_PER_DIE + self.pips

    def __str__(self) -> str:
        return f"{self.count}D+{self.pips}" if self.pips else f"{self.count}D"

    def __add__(self, other: "Dice") -> "Dice":
        return Dice.from_pips(self.in_pips + other.in_pips)

    def less(self, dice: int) -> "Dice":
        """These dice after a penalty. Below 1D nothing is left, not even the pips."""
        return Dice(self.count - dice, self.pips) if self.count > dice else NO_DICE

    def ways(self, target: int) -> int:
        """How many of the equally likely rolls meet `target`."""
        # Inclusion-exclusion counts the rolls that fall short, over the dice forced past a six.
        spare = target - 1 - self.pips - self.count
        short = sum(
            (-1) ** over * comb(self.count, over) * comb(spare - SIDES * over + self.count, self.count)
            for over in range(min(self.count, spare // SIDES) + 1)
        )
        return int(SIDES**self.count - short)

    def chance(self, target: int) -> Fraction:
        return Fraction(self.ways(target), SIDES**self.count)

    def chance_to_beat(self, other: "Dice", floor: int = 0) -> Fraction:
        """The chance of a total above both the other's roll and `floor`."""
        return sum(
            (
                (other.chance(total) - other.chance(total + 1)) * self.chance(max(total, floor) + 1)
                for total in other.totals
            ),
            Fraction(0),
        )

    @property
    def totals(self) -> range:
        return range(self.count + self.pips, self.count * SIDES + self.pips + 1)

    def reach(self, mode: Reach) -> int:
        """The highest total that is met once in a hundred rolls, or that can be met at all."""
        if mode is Reach.MAXIMUM:
            return self.totals[-1]
        return next(total for total in reversed(self.totals) if self.chance(total) >= LIKELY)


NO_DICE = Dice(0)
ONE_DIE = Dice(1)
