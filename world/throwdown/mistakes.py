"""Carrying on past one mistake, so that an owner hears of them all at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from throwdown.problems import Problems


class Mistakes:
    def __init__(self) -> None:
        self._lines: list[str] = []

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Keep the `Problems` of this block for later."""
        try:
            yield
        except Problems as problems:
            self._lines += problems.lines

    def finish(self) -> None:
        if self._lines:
            raise Problems(*dict.fromkeys(self._lines))
