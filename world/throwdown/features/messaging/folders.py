"""Numbered letters on disk: a mailbox, or a board's posts. A number is never reused and never shifts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

import attrs

from throwdown.engine import History, HistoryRow, Page, Refused, Turn, link
from throwdown.features.messaging.letters import Letter
from throwdown.features.messaging.message_numbers import Numbers, missing, picked
from throwdown.features.messaging.pruning import prune
from throwdown.features.safety import blocks_anyone, withheld

PAGE_SIZE = 30
_MOST_READ_AT_ONCE = 10
_MOST_SCREENED = 50


@attrs.frozen
class MessageFolder:
    """As the turn's actor sees it. A shelf holds its letters in order, so a count of numbers locates one."""

    turn: Turn
    history: History[Letter]
    key: int
    what: str = "mail"  # completes "There is no ... numbered 3."

    def marked(self, mark: str) -> Numbers:
        return Numbers.load(self.turn, self._mark_key(mark))

    def mark(self, mark: str, numbers: Numbers) -> None:
        numbers.save(self.turn, self._mark_key(mark))

    @property
    def held(self) -> Numbers:
        return self.marked("held")

    def add(self, letter: Letter) -> int:
        held = self.held
        number = max(held.last, self.marked("highest removed").last) + 1
        self.mark("held", held | Numbers.of(number))
        self.turn.histories.add(self.history, self.key, attrs.evolve(letter, number=number))
        return number

    def replace(self, letter: Letter) -> None:
        (row,) = self._rows([letter.number])
        self.turn.histories.replace(self.history, row.id, letter)

    def remove(self, numbers: Numbers) -> None:
        for row in list(self._rows(reversed(numbers))):
            self.turn.histories.remove(self.history, row.id)
        self.mark("held", self.held - numbers)
        self.mark("highest removed", Numbers.of((self.marked("highest removed") | numbers).last))

    def destroy(self) -> None:
        if self.held:
            prune(self.turn, self.history, self.key, keep=0)
        self.mark("held", Numbers())
        self.mark("highest removed", Numbers())

    def pick(self, typed: str, among: Numbers) -> Numbers:
        return picked(typed, among, among - self.read_by(self.turn.me.id), self.what)

    def letters(self, descending: Iterable[int]) -> Iterator[Letter]:
        """All of them, even those that a block keeps from the actor."""
        return (row.entry for row in self._rows(descending))

    def latest(self, count: int) -> list[Letter]:
        return [row.entry for row in self.turn.histories.page(self.history, self.key, limit=count)]

    def page(self, among: Numbers, number: int, command: str) -> tuple[list[Letter], Page]:
        """Page 1 has the newest. Each page reads from older to newer."""
        page = Page(number, len(among), command, PAGE_SIZE)
        return self._shown(islice(reversed(among), page.skip, page.skip + page.size)), page

    def first(self, numbers: Numbers, count: int = 1) -> list[Letter]:
        """The lowest of these that the actor may see."""
        lowest = list(islice(numbers, _MOST_SCREENED))
        found = self._shown(reversed(lowest[:count]))
        if len(found) < count < len(lowest):
            found += self._shown(reversed(lowest[count:]))
        return found[:count]

    def read(self, numbers: Numbers, command: str) -> tuple[list[Letter], str]:
        """The first few, now marked as read, and a line on how to read the rest."""
        if not (found := self.first(numbers, _MOST_READ_AT_ONCE)):
            raise missing(self.what, numbers.last)  # to say why would hint at whose it is
        self.mark_read(Numbers.of(*(letter.number for letter in found)))
        rest = numbers.between(found[-1].number + 1, numbers.last)
        if not rest or len(found) < _MOST_READ_AT_ONCE:
            return found, ""
        return found, f"{len(rest):,} more. Next: {link(f'{command}{next(iter(rest))}-{rest.last}')}"

    def read_by(self, reader: int) -> Numbers:
        return self.marked(f"read by {reader}")

    def set_read(self, reader: int, numbers: Numbers) -> None:
        self.mark(f"read by {reader}", numbers)

    def mark_read(self, numbers: Numbers) -> None:
        me = self.turn.me.id
        self.set_read(me, self.read_by(me) | numbers)

    def mark_unread(self, numbers: Numbers) -> None:
        me = self.turn.me.id
        self.set_read(me, self.read_by(me) - numbers)

    def unread(self, among: Numbers) -> Numbers:
        unread = among and among - self.read_by(self.turn.me.id)
        if unread and blocks_anyone(self.turn, self.turn.me):
            for letter in self.letters(islice(reversed(unread), _MOST_SCREENED)):
                if not may_see(self.turn, letter):
                    unread -= Numbers.of(letter.number)
        return unread

    def _shown(self, descending: Iterable[int]) -> list[Letter]:
        return [letter for letter in self.letters(descending) if may_see(self.turn, letter)][::-1]

    def _rows(self, descending: Iterable[int]) -> Iterator[HistoryRow[Letter]]:
        """Each run of consecutive numbers takes one read."""
        held, before = self.held, None
        top = held.last
        for _, places in groupby(enumerate(descending), key=sum):
            run = [number for _, number in places]
            skip = len(held.between(run[0] + 1, top))
            page = self.turn.histories.page(self.history, self.key, limit=len(run), skip=skip, before=before)
            before, top = page[-1].id, run[-1] - 1
            yield from page

    def _mark_key(self, mark: str) -> str:
        return f"{self.history.name} {self.key} {mark}"


def may_see(turn: Turn, letter: Letter) -> bool:
    return not withheld(turn, turn.me, letter.author.id, letter.at)


def search(
    turn: Turn, history: History[Letter], keys: Sequence[int], words: str, page: int, command: str
) -> tuple[list[HistoryRow[Letter]], str]:
    """One page of matches, newest first, and a line on how to see the next."""
    if page < 1:
        raise Refused("Pages start at 1.")
    found = turn.histories.search(history, keys, words, limit=PAGE_SIZE + 1, skip=(page - 1) * PAGE_SIZE)
    more = f"More: {link(f'{command}={page + 1}')}" if len(found) > PAGE_SIZE else ""
    return [row for row in found[:PAGE_SIZE] if may_see(turn, row.entry)], more
