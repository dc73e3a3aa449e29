"""What only grows, such as logs and mail. It stays on disk, so a game's age costs no memory."""

from collections.abc import Callable, Collection, Iterator
from typing import Generic, Protocol, TypeVar

import attrs

from throwdown.engine.tables import Key

E = TypeVar("E")


@attrs.frozen(eq=False)
class History(Generic[E]):
    """One kind of entry. Each is kept under a key of your choosing: a scene, a recipient, a board."""

    name: str
    entry: type[E]
    # The text that `search` looks in. It is indexed, so it must always give the same for the same entry.
    searchable: Callable[[E], str] | None = None


@attrs.frozen
class HistoryRow(Generic[E]):
    id: int  # rises with time, across all histories, and is never reused
    key: Key
    entry: E
    size: int = attrs.field(default=0, eq=False)  # in bytes, as stored


class Histories(Protocol):
    """A later turn reads what an earlier one wrote, and a turn that rolls back leaves nothing."""

    def add(self, history: History[E], key: Key, entry: E) -> int: ...

    def get(self, history: History[E], entry_id: int) -> HistoryRow[E] | None: ...

    def replace(self, history: History[E], entry_id: int, entry: E, key: Key | None = None) -> None:
        """Rewrite an entry, and move it if a key is given."""

    def remove(self, history: History[E], entry_id: int) -> None: ...

    def count(self, history: History[E], key: Key, *, after: int = 0) -> int:
        """It takes about a millisecond for every ten thousand that it counts."""

    def page(
        self,
        history: History[E],
        key: Key,
        *,
        limit: int,
        skip: int = 0,
        after: int = 0,
        before: int | None = None,
        oldest_first: bool = False,
    ) -> list[HistoryRow[E]]:
        """Entries under one key, newest first, with ids between `after` and `before`."""

    def scan(
        self,
        history: History[E],
        key: Key,
        *,
        limit: int,
        skip: int = 0,
        after: int = 0,
        before: int | None = None,
        oldest_first: bool = False,
    ) -> Iterator[HistoryRow[E]]:
        """As `page`, but each entry is loaded only when it is reached. Use it where entries may be long."""

    def search(
        self, history: History[E], keys: Collection[Key], words: str, *, limit: int, skip: int = 0
    ) -> list[HistoryRow[E]]:
        """Entries under any of the keys that hold all of the words, newest first.

        Words match whole, whatever their case, accents and punctuation.
        """
