"""Lines that were paged or said on a channel, and recalling them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

import attrs

from throwdown.engine import Filed, History, Refused, Turn, lines, link, local_time
from throwdown.engine.commands import whole_number
from throwdown.features.messaging.limits import limits
from throwdown.features.messaging.parties import Party
from throwdown.features.messaging.pruning import prune
from throwdown.features.safety import Said, withheld

MOST_RECALLED = 200
_CHUNK = 50


@attrs.frozen
class Remark:
    author: Party
    at: float
    line: str  # as it was shown
    to: tuple[Party, ...] = ()

    @property
    def evidence(self) -> Said:
        return Said(self.at, f"[{self.author.name}] {self.line}")


@attrs.frozen
class Stretch:
    """So many lines, ending so many before the latest."""

    count: int = 20
    skip: int = 0


def read_stretch(turn: Turn, typed: str) -> Stretch:
    count, _, skip = typed.partition(",")
    stretch = Stretch(whole_number(turn, count.strip()), whole_number(turn, skip.strip() or "0"))
    if not 1 <= stretch.count <= MOST_RECALLED:
        raise Refused(f"Ask for 1 to {MOST_RECALLED} lines at a time.")
    return stretch


Lines = Annotated[Stretch, read_stretch]
LATEST = Stretch()


def remember(turn: Turn, history: History[Remark], shelf: int, remark: Remark) -> int:
    prune(turn, history, shelf, keep=limits(turn).recall_lines)
    return turn.histories.add(history, shelf, remark)


def newest(turn: Turn, history: History[Remark], shelf: int, *, after: int = 0) -> Iterator[Filed[Remark]]:
    """Back as far as recall goes. They are read from disk only as they are wanted."""
    before, left = None, limits(turn).recall_lines
    while left > 0:
        chunk = turn.histories.page(history, shelf, limit=min(left, _CHUNK), after=after, before=before)
        yield from chunk
        if len(chunk) < _CHUNK:
            return
        before, left = chunk[-1].id, left - _CHUNK


def unblocked(turn: Turn, found: Iterable[Filed[Remark]]) -> Iterator[Remark]:
    me = turn.me
    return (one.entry for one in found if not withheld(turn, me, one.entry.author.id, one.entry.at))


def recalled(turn: Turn, remarks: Iterable[Remark], stretch: Stretch, command: str) -> str:
    """Remarks that come newest first, shown in order with their times. `command` takes a stretch."""
    end = stretch.skip + stretch.count
    found = list(islice(remarks, stretch.skip, end + 1))
    shown = [
        f"[{local_time(turn, one.at, '%b %d %H:%M')}] {one.line}" for one in reversed(found[: stretch.count])
    ]
    earlier = f"Earlier: {link(f'{command}{stretch.count},{end}')}" if len(found) > stretch.count else ""
    return lines(*shown, earlier)
