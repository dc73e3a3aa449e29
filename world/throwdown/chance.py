"""The source of random numbers, and how a chance is shown."""

from fractions import Fraction
from typing import Protocol

LIKELY = Fraction(1, 100)
"""A result is within reach if it comes up at least this often."""


class Roller(Protocol):
    def randint(self, low: int, high: int, /) -> int: ...


def percent(chance: Fraction) -> str:
    """A chance as a percentage. Rounding never makes it look impossible, certain, or within reach."""
    if 0 < chance < LIKELY:
        hundredths = int(chance * 10_000)
        return f"{hundredths / 100}%" if hundredths else "under 0.01%"
    rounded = f"{float(chance):.1%}".replace(".0%", "%")
    return "over 99.9%" if rounded == "100%" and chance < 1 else rounded
