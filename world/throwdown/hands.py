"""Two hands of fingers, which any rule system may ask for."""

from enum import StrEnum

import attrs

from throwdown.chance import Roller
from throwdown.refusal import Refused

MOST_FINGERS = 5
FINGERS = range(MOST_FINGERS + 1)


class Parity(StrEnum):
    ODD = "odd"
    EVEN = "even"

    @property
    def as_call(self) -> str:
        return f"{self}s"


@attrs.frozen
class Hands:
    """A throw: the aggressor's or tester's fingers, then the other's."""

    first: int
    second: int

    def __attrs_post_init__(self) -> None:
        if self.first not in FINGERS or self.second not in FINGERS:
            raise Refused(f"A hand shows 0 to {MOST_FINGERS} fingers.")

    @property
    def parity(self) -> Parity:
        return Parity.ODD if (self.first + self.second) % 2 else Parity.EVEN

    @property
    def tie(self) -> bool:
        return self.first == self.second

    def wins(self, call: Parity) -> bool:
        return call is self.parity


def server_throw(roller: Roller) -> int:
    return roller.randint(0, MOST_FINGERS)
