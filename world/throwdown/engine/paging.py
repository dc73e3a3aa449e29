"""Long answers come in pages: so many items, or fewer if they are long, so that no one turn takes long."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, TypeVar

import attrs

from throwdown.engine.commands import whole_number
from throwdown.engine.history import E, Found, History, HistoryRow, SearchPosition
from throwdown.engine.refusal import Refused
from throwdown.engine.tables import Key
from throwdown.engine.text import OPEN, counted, link
from throwdown.engine.turn import Turn

T = TypeVar("T")

PAGE_BYTES = 150_000
_SPAN_BYTES = 20  # about what a span takes to store
_LONGEST_ID = 15


def row_size(row: HistoryRow[E]) -> int:
    return row.size


def text_size(text: str) -> int:
    """A text's share of a page. Styled spans count for more, being slower to draw."""
    return len(text) + _SPAN_BYTES * text.count(OPEN)


def fitting(items: Iterable[T], size_of: Callable[[T], int], room: int = PAGE_BYTES) -> Iterator[T]:
    """The first items that fit in the room together, and always one."""
    for place, item in enumerate(items):
        room -= size_of(item)
        if place and room < 0:
            return
        yield item


@attrs.frozen
class PagePosition:
    """`3` is page 3. If its items were too long to show at once, `3+7` is the rest, after the first 7."""

    number: int = 1
    offset: int = 0

    def __str__(self) -> str:
        return f"{self.number}+{self.offset}" if self.offset else str(self.number)


def read_position(turn: Turn, typed: str) -> PagePosition:
    number, _, offset = typed.partition("+")
    return PagePosition(whole_number(turn, number.strip()), whole_number(turn, offset.strip() or "0"))


PageNumber = Annotated[PagePosition, read_position]
"""The argument of a command whose items may be long. One that lists short items can take an `int`."""
FIRST_PAGE = PagePosition()


def read_search_position(turn: Turn, typed: str) -> SearchPosition:
    source, dot, before = typed.partition(".")
    if dot and before.isdecimal() and len(before) <= _LONGEST_ID:
        return SearchPosition(1, whole_number(turn, source), int(before))
    if (page := whole_number(turn, typed)) < 1:
        raise Refused("Pages start at 1.")
    return SearchPosition(page)


SearchPage = Annotated[SearchPosition, read_search_position]


def search_footer(found: Found[E], command: str) -> str:
    """How to go on with a search. `command` has `{}` for where."""
    if found.following is None:
        return ""
    label = "There is more to search" if found.cut_short else "Next"
    return f"{label}: {_link_to(found.following, command)}"


def _link_to(position: object, command: str) -> str:
    return link(str(position).join(command.rsplit("{}", 1)))


def _position(page: int | PagePosition) -> PagePosition:
    return PagePosition(page) if isinstance(page, int) else page


@attrs.define
class Page:
    """One page of `total` items. `command` is what to type for another, with `{}` for its number.

    Fill it with `of`, `read` or `take` before you ask for its `footer`. A total of None saves counting.
    """

    position: PagePosition = attrs.field(converter=_position)
    total: int | None
    command: str
    size: int = 30
    following: PagePosition | None = attrs.field(init=False, default=None)

    def __attrs_post_init__(self) -> None:
        beyond = self.total is not None and self.skip >= max(self.total, 1)
        if beyond or self.number < 1 or self.position.offset >= self.size:
            raise self._missing()
        if self.last and self.number < self.last:
            self.following = PagePosition(self.number + 1)

    @property
    def number(self) -> int:
        return self.position.number

    @property
    def last(self) -> int | None:
        return None if self.total is None else max(1, -(-self.total // self.size))

    @property
    def skip(self) -> int:
        return (self.number - 1) * self.size + self.position.offset

    @property
    def limit(self) -> int:
        """How many items to fetch for `take`: one more than fits shows whether another page follows."""
        return self.size - self.position.offset + 1

    def of(self, items: Sequence[T], size_of: Callable[[T], int] = lambda _: 0) -> list[T]:
        """This page's part of a whole list."""
        return self.take(items[self.skip : self.skip + self.limit], size_of)

    def read(
        self, turn: Turn, history: History[E], key: Key, *, after: int = 0, oldest_first: bool = False
    ) -> list[HistoryRow[E]]:
        """This page's part of a history. Only that is loaded."""
        rows = turn.histories.scan(
            history, key, limit=self.limit, skip=self.skip, after=after, oldest_first=oldest_first
        )
        return self.take(rows, row_size)

    def take(self, items: Iterable[T], size_of: Callable[[T], int] = lambda _: 0) -> list[T]:
        """This page's part of items that start at `skip`."""
        taken: list[T] = []
        room, most = PAGE_BYTES, self.limit - 1
        for item in islice(items, self.limit):
            room -= size_of(item)
            if len(taken) == most:
                self.following = PagePosition(self.number + 1)
            elif taken and room < 0:
                self.following = PagePosition(self.number, self.position.offset + len(taken))
                break
            else:
                taken.append(item)
        if not taken and self.total is None and self.position != FIRST_PAGE:
            raise self._missing()
        return taken

    @property
    def next_link(self) -> str:
        """Empty if nothing follows."""
        if self.following is None:
            return ""
        return f"Next: {_link_to(self.following, self.command)}"

    @property
    def footer(self) -> str:
        """The line that says how to reach other pages, or nothing if there is only one."""
        if self.last in (None, 1):
            return self.next_link
        return f"Page {self.number} of {self.last}. {self.next_link}".rstrip()

    def _missing(self) -> Refused:
        pages = f": that list has {counted(self.last, 'page')}" if self.last else ""
        return Refused(f"There is no page {self.position}{pages}.")
