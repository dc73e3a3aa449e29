"""Carrying on past one mistake, so that an owner hears of them all at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from throwdown.problems import Problems


class Mistakes:
    def __init__(self) -> None:
        self.lines: dict[str, None] = {}  # each once, in order

    def note(self, *lines: str) -> None:
        self.lines |= dict.fromkeys(lines)

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Keep the `Problems` of this block for later."""
        try:
            yield
        except Problems as problems:
            self.note(*problems.lines)

    def finish(self) -> None:
        if self.lines:
            raise Problems(*self.lines)
