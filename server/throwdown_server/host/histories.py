"""Histories in SQL. New entries wait in a list, so that a batch of poses is one statement."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

import msgspec

from throwdown.engine.history import E, Filed, History
from throwdown.engine.tables import Key
from throwdown.engine.text import plain

_encode = msgspec.json.Encoder().encode
_NO_LIMIT = 2**62


class SqlHistories:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._last_id: int = db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0]
        self._waiting: list[tuple[int, str, Key, bytes]] = []
        self._kept = 0  # how many of those are from turns that have finished
        self._turn_wrote = False  # and so holds a savepoint
        self._failure: sqlite3.Error | None = None

    def add(self, history: History[E], shelf: Key, entry: E) -> int:
        self._last_id += 1
        self._waiting.append((self._last_id, history.name, shelf, _encode(entry)))
        return self._last_id

    def replace(self, history: History[E], entry_id: int, entry: E, shelf: Key | None = None) -> None:
        with self._database(writing=True) as db:
            db.execute(
                "UPDATE history SET body = ?, shelf = coalesce(?, shelf) WHERE id = ? AND kind = ?",
                (_encode(entry), shelf, entry_id, history.name),
            )

    def remove(self, history: History[E], entry_id: int) -> None:
        with self._database(writing=True) as db:
            db.execute("DELETE FROM history WHERE id = ? AND kind = ?", (entry_id, history.name))

    def get(self, history: History[E], entry_id: int) -> Filed[E] | None:
        with self._database() as db:
            rows = db.execute(
                "SELECT id, shelf, body FROM history WHERE id = ? AND kind = ?", (entry_id, history.name)
            )
            return next(_filed(history, rows.fetchall()), None)

    def count(self, history: History[E], shelf: Key, *, after: int = 0) -> int:
        with self._database() as db:
            query = "SELECT count(*) FROM history WHERE kind = ? AND shelf = ? AND id > ?"
            return int(db.execute(query, (history.name, shelf, after)).fetchone()[0])

    def page(
        self,
        history: History[E],
        shelf: Key,
        *,
        limit: int,
        skip: int = 0,
        after: int = 0,
        before: int | None = None,
        oldest_first: bool = False,
    ) -> list[Filed[E]]:
        with self._database() as db:
            rows = db.execute(
                "SELECT id, shelf, body FROM history WHERE kind = ? AND shelf = ? AND id > ? AND id < ?"
                f" ORDER BY id {'ASC' if oldest_first else 'DESC'} LIMIT ? OFFSET ?",
                (history.name, shelf, after, _NO_LIMIT if before is None else before, limit, skip),
            )
            return list(_filed(history, rows))

    def search(
        self, history: History[E], shelves: Collection[Key], words: str, *, limit: int, skip: int = 0
    ) -> list[Filed[E]]:
        searchable, wanted = history.searchable, words.casefold().split()
        assert searchable, f"{history.name} is not searchable"
        with self._database() as db:
            rows = db.execute(
                "SELECT id, shelf, body FROM history"
                " WHERE kind = ? AND shelf IN (SELECT value FROM json_each(?)) ORDER BY id DESC",
                (history.name, _encode(list(shelves)).decode()),
            )
            found = (
                filed
                for filed in _filed(history, rows)
                if all(word in plain(searchable(filed.entry)).casefold() for word in wanted)
            )
            return list(islice(found, skip, skip + limit))

    def keep_turn(self) -> None:
        self._kept = len(self._waiting)
        if self._turn_wrote:
            self._end_turn("RELEASE turn")

    def undo_turn(self) -> None:
        del self._waiting[self._kept :]
        if self._turn_wrote:
            self._end_turn("ROLLBACK TO turn", "RELEASE turn")

    def flush(self) -> None:
        """Write what is waiting, before a commit. After any failure the batch must not be committed."""
        if self._failure:
            raise self._failure
        self._insert(len(self._waiting))

    def _end_turn(self, *statements: str) -> None:
        self._turn_wrote = False
        try:
            for statement in statements:
                self._db.execute(statement)
        except sqlite3.Error as error:
            self._failure = self._failure or error

    @contextmanager
    def _database(self, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """The database with everything so far in it, this turn's part inside a savepoint."""
        try:
            self._insert(self._kept)
            if (writing or self._waiting) and not self._turn_wrote:
                self._begin()
                self._db.execute("SAVEPOINT turn")
                self._turn_wrote = True
            self._insert(len(self._waiting))
            yield self._db
        except sqlite3.Error as error:
            # SQLite may have rolled back the earlier turns of the batch as well.
            self._failure = self._failure or error
            raise

    def _insert(self, count: int) -> None:
        if count:
            self._begin()
            self._db.executemany("INSERT INTO history VALUES (?, ?, ?, ?)", self._waiting[:count])
            del self._waiting[:count]
        self._kept = 0

    def _begin(self) -> None:
        if not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")


def _filed(history: History[E], rows: Iterable[tuple[int, Key, bytes]]) -> Iterator[Filed[E]]:
    decode = msgspec.json.Decoder(history.entry).decode
    return (Filed(entry_id, shelf, decode(body)) for entry_id, shelf, body in rows)
