"""Histories in SQL. New entries wait in a list, so that a batch of poses is written in bulk."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec

from throwdown.engine.history import E, History, HistoryRow
from throwdown.engine.tables import Key
from throwdown_server.host import bulk, search

_encode = msgspec.json.Encoder().encode
_NO_LIMIT = 2**62
_MOST_UNKEYED = 1000  # every read of a shelf scans these


class SqlHistories:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        marks = db.execute("SELECT *, (SELECT coalesce(max(id), 0) FROM history) FROM progress").fetchone()
        self._keyed: int = marks[0]
        self._indexed: int = marks[1]
        self._last_id: int = max(marks)
        self._waiting: list[bulk.Row] = []
        self._kept = 0  # how many of those are from turns that have finished
        self._turn_wrote = False  # and so holds a savepoint
        self._failure: sqlite3.Error | None = None

    def add(self, history: History[E], key: Key, entry: E) -> int:
        self._last_id += 1
        self._waiting.append((self._last_id, history.name, key, bytearray(_encode(entry))))
        return self._last_id

    def replace(self, history: History[E], entry_id: int, entry: E, key: Key | None = None) -> None:
        with self._database(writing=True) as db:
            if history.searchable and entry_id <= self._indexed and (old := self.get(history, entry_id)):
                search.amend(db, history, old, HistoryRow(entry_id, old.key if key is None else key, entry))
            db.execute(
                "UPDATE history SET body = ?, shelf = coalesce(?, shelf) WHERE id = ? AND kind = ?",
                (_encode(entry), key, entry_id, history.name),
            )

    def remove(self, history: History[E], entry_id: int) -> None:
        with self._database(writing=True) as db:
            if history.searchable and entry_id <= self._indexed and (old := self.get(history, entry_id)):
                search.amend(db, history, old, None)
            db.execute("DELETE FROM history WHERE id = ? AND kind = ?", (entry_id, history.name))

    def get(self, history: History[E], entry_id: int) -> HistoryRow[E] | None:
        with self._database() as db:
            rows = db.execute(
                "SELECT id, shelf, body FROM history WHERE id = ? AND kind = ?", (entry_id, history.name)
            )
            return next(_rows(history, rows.fetchall()), None)

    def count(self, history: History[E], key: Key, *, after: int = 0) -> int:
        with self._database() as db:
            query = "SELECT count(*) FROM shelving WHERE kind = ? AND shelf = ? AND id > ?"
            return int(db.execute(query, (history.name, key, after)).fetchone()[0])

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
        order = "ORDER BY id" if oldest_first else "ORDER BY id DESC"
        with self._database() as db:
            rows = db.execute(
                "SELECT id, shelf, body FROM history WHERE id IN (SELECT id FROM shelving"
                f" WHERE kind = ? AND shelf = ? AND id > ? AND id < ? {order} LIMIT ? OFFSET ?) {order}",
                (history.name, key, after, _NO_LIMIT if before is None else before, limit, skip),
            )
            return list(_rows(history, rows))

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
        with self._database() as db:
            ids = db.execute(
                "SELECT id FROM shelving WHERE kind = ? AND shelf = ? AND id > ? AND id < ?"
                f" ORDER BY id {'' if oldest_first else 'DESC'} LIMIT ? OFFSET ?",
                (history.name, key, after, _NO_LIMIT if before is None else before, limit, skip),
            ).fetchall()
        return filter(None, (self.get(history, entry_id) for (entry_id,) in ids))

    def search(
        self, history: History[E], keys: Collection[Key], words: str, *, limit: int, skip: int = 0
    ) -> list[HistoryRow[E]]:
        assert history.searchable, f"{history.name} is not searchable"
        with self._database() as db:
            ids = search.find(db, history, keys, words, skip + limit)[skip:]
        return list(filter(None, (self.get(history, entry_id) for entry_id in ids)))

    @property
    def unindexed(self) -> int:
        """How far the search index is behind."""
        return self._last_id - self._indexed

    def catch_up(self, histories: Mapping[str, History[Any]]) -> None:
        """Index a few milliseconds' worth of entries. Call it between turns, and commit."""
        with self._database(writing=True) as db:
            self._indexed = search.extend(db, histories) or self._last_id
        self.keep_turn()
        self._index_by_key()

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
        if self._waiting or self._db.in_transaction:
            self._insert(len(self._waiting))
            if self._last_id - self._keyed > _MOST_UNKEYED:
                self._index_by_key()

    def _index_by_key(self) -> None:
        if self._keyed < self._last_id:
            self._db.execute(
                "INSERT INTO shelved SELECT kind, shelf, id FROM history WHERE id > ?", (self._keyed,)
            )
            self._db.execute("UPDATE progress SET shelved = ?", (self._last_id,))
            self._keyed = self._last_id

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
            bulk.insert(self._db, "INSERT INTO history VALUES {}", self._waiting[:count])
            del self._waiting[:count]
        self._kept = 0

    def _begin(self) -> None:
        if not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")


def _rows(history: History[E], rows: Iterable[tuple[int, Key, bytes]]) -> Iterator[HistoryRow[E]]:
    decode = search.decoder(history).decode
    return (HistoryRow(entry_id, key, decode(body), len(body)) for entry_id, key, body in rows)
