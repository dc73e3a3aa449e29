"""Long lists come in pages."""

from collections.abc import Sequence
from typing import TypeVar

import attrs

from throwdown.engine.refusal import Refused
from throwdown.engine.text import counted, link

T = TypeVar("T")


@attrs.frozen
class Page:
    """One page of `total` items. `command` is what to type for another, with `{}` for its number."""

    number: int
    total: int
    command: str
    size: int = 30

    def __attrs_post_init__(self) -> None:
        if not 1 <= self.number <= self.last:
            raise Refused(f"There is no page {self.number}: that list has {counted(self.last, 'page')}.")

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def skip(self) -> int:
        return (self.number - 1) * self.size

    def of(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.skip : self.skip + self.size]

    @property
    def footer(self) -> str:
        """Empty for a list that fits on one page."""
        if self.last == 1:
            return ""
        following = link(str(self.number + 1).join(self.command.rsplit("{}", 1)))
        return f"Page {self.number} of {self.last}." + (
            f" Next: {following}" if self.number < self.last else ""
        )
