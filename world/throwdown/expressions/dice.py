"""A handful of like dice, once its numbers are known, and what it rolls."""

import attrs

from throwdown.chance import Roller
from throwdown.expressions.errors import ExpressionError
from throwdown.expressions.limits import MOST_EXPLOSIONS, MOST_SIDES
from throwdown.expressions.operators import BINARY

_FUDGE_FACES = {-1: "-", 0: "0", 1: "+"}


@attrs.frozen
class Rolled:
    total: int
    dice: tuple[int, ...] = ()  # every die thrown, in order, even if it was dropped
    shown: str = ""  # such as `[6! 2 (1)]`, where the 6 exploded and the 1 was dropped


@attrs.frozen
class Handful:
    count: int
    sides: int | None  # None for Fudge dice
    explodes: bool = False
    keep: int | None = None
    lowest: bool = False
    test: str = ""
    threshold: int = 0

    def __attrs_post_init__(self) -> None:
        if self.sides is not None and not 1 <= self.sides <= MOST_SIDES:
            raise ExpressionError(f"A die has 1 to {MOST_SIDES:,} sides.")
        if self.explodes and self.sides == 1:
            raise ExpressionError("A die with one side would explode for ever. It needs at least 2 sides.")
        if self.keep is not None and self.keep < 1:
            raise ExpressionError("Keep at least one die.")

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.sides is None else range(1, self.sides + 1)

    @property
    def kept(self) -> int:
        return min(self.keep or self.count, self.count)

    def score(self, face: int) -> int:
        """What one face adds to the total."""
        return int(BINARY[self.test](face, self.threshold)) if self.test else face

    def roll(self, roller: Roller) -> Rolled:
        """A die and its explosions are kept or dropped as one."""
        runs = [self._run(roller) for _ in range(self.count)]
        scores = [sum(map(self.score, run)) for run in runs]
        kept = sorted(range(self.count), key=scores.__getitem__, reverse=not self.lowest)[: self.kept]
        shown = (
            self._shown(run) if place in kept else f"({self._shown(run)})" for place, run in enumerate(runs)
        )
        dice = tuple(face for run in runs for face in run)
        return Rolled(sum(scores[place] for place in kept), dice, f"[{' '.join(shown) or 'no dice'}]")

    def _run(self, roller: Roller) -> list[int]:
        faces = self.faces
        run: list[int] = []
        while not run or (self.explodes and run[-1] == faces[-1] and len(run) <= MOST_EXPLOSIONS):
            run.append(faces[roller.randint(1, len(faces)) - 1])
        return run

    def _shown(self, run: list[int]) -> str:
        return _FUDGE_FACES[run[0]] if self.sides is None else "! ".join(map(str, run))
