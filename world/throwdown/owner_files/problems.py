"""Mistakes in an owner's files, collected so that the owner hears of them all at once."""

from collections.abc import Iterator
from contextlib import contextmanager


class Problems(Exception):
    """Mistakes that an owner must fix. Each is one line naming the file, the key and the fix."""

    def __init__(self, *lines: str) -> None:
        super().__init__("\n".join(lines))
        self.lines = lines


class ProblemList:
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
