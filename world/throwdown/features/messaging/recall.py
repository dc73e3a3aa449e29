"""Lines that were paged or said on a channel, and recalling them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

import attrs

from throwdown.engine import History, HistoryRow, Refused, Turn, lines, link, local_time, whole_number
from throwdown.features.messaging.limits import message_limits
from throwdown.features.messaging.parties import Party
from throwdown.features.messaging.pruning import prune
from throwdown.features.safety import Said, withheld

MOST_RECALLED = 200
_CHUNK = 50


@attrs.frozen
class RecallLine:
    author: Party
    at: float
    line: str  # as it was shown
    to: tuple[Party, ...] = ()

    @property
    def evidence(self) -> Said:
        return Said(self.at, f"[{self.author.name}] {self.line}")


@attrs.frozen
class RecallRange:
    """So many lines, ending so many before the latest."""

    count: int = 20
    skip: int = 0


def read_range(turn: Turn, typed: str) -> RecallRange:
    count, _, skip = typed.partition(",")
    wanted = RecallRange(whole_number(turn, count.strip()), whole_number(turn, skip.strip() or "0"))
    if not 1 <= wanted.count <= MOST_RECALLED:
        raise Refused(f"Ask for 1 to {MOST_RECALLED} lines at a time.")
    return wanted


Lines = Annotated[RecallRange, read_range]
LATEST = RecallRange()


def remember(turn: Turn, history: History[RecallLine], key: int, recall_line: RecallLine) -> int:
    prune(turn, history, key, keep=message_limits(turn).recall_lines)
    return turn.histories.add(history, key, recall_line)


def newest(
    turn: Turn, history: History[RecallLine], key: int, *, after: int = 0
) -> Iterator[HistoryRow[RecallLine]]:
    """Back as far as recall goes. They are read from disk only as they are wanted."""
    before, left = None, message_limits(turn).recall_lines
    while left > 0:
        chunk = turn.histories.page(history, key, limit=min(left, _CHUNK), after=after, before=before)
        yield from chunk
        if len(chunk) < _CHUNK:
            return
        before, left = chunk[-1].id, left - _CHUNK


def unblocked(turn: Turn, found: Iterable[HistoryRow[RecallLine]]) -> Iterator[RecallLine]:
    me = turn.me
    return (one.entry for one in found if not withheld(turn, me, one.entry.author.id, one.entry.at))


def recalled(turn: Turn, recall_lines: Iterable[RecallLine], wanted: RecallRange, command: str) -> str:
    """Remarks that come newest first, shown in order with their times. `command` takes a stretch."""
    end = wanted.skip + wanted.count
    found = list(islice(recall_lines, wanted.skip, end + 1))
    shown = [
        f"[{local_time(turn, one.at, '%b %d %H:%M')}] {one.line}" for one in reversed(found[: wanted.count])
    ]
    earlier = f"Earlier: {link(f'{command}{wanted.count},{end}')}" if len(found) > wanted.count else ""
    return lines(*shown, earlier)
