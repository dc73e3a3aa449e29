"""Finds the ids of the entries under a history's key.

The SQL index is written in bulk, since twenty busy rooms would dirty twenty more pages in every commit.
The rows that it has not reached are listed in memory, when a read first needs them.
"""

import sqlite3
from bisect import bisect_left, bisect_right
from collections import defaultdict

from throwdown.engine.tables import Key

NO_LIMIT = 2**62
_MOST_UNINDEXED = 1000
_RANGE = "FROM shelved WHERE kind = ? AND shelf = ? AND id > ? AND id < ?"


class KeyIndex:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._reached: int = db.execute("SELECT shelved FROM progress").fetchone()[0]
        self._recent: dict[tuple[str, Key], list[int]] = defaultdict(list)
        self._listed = self._reached

    def ids(
        self,
        kind: str,
        key: Key,
        *,
        limit: int,
        skip: int = 0,
        after: int = 0,
        before: int = NO_LIMIT,
        oldest_first: bool = False,
    ) -> list[int]:
        recent = self._recent_between(kind, key, after, before)
        if oldest_first:
            ids = self._indexed((kind, key, after, before, limit, skip), "ASC")
            if recent and len(ids) < limit:
                start = skip - self._count(kind, key, after, before) if skip and not ids else 0
                ids += recent[start : start + limit - len(ids)]
            return ids
        ids = recent[::-1][skip : skip + limit]
        if len(ids) < limit:
            ids += self._indexed((kind, key, after, before, limit - len(ids), skip - len(recent)), "DESC")
        return ids

    def count(self, kind: str, key: Key, after: int) -> int:
        return self._count(kind, key, after, NO_LIMIT) + len(self._recent_between(kind, key, after, NO_LIMIT))

    def list_up_to(self, last_id: int) -> None:
        """Call it before a read, with every row up to that one in the database."""
        if self._listed < last_id:
            query = "SELECT id, kind, shelf FROM history WHERE id > ? ORDER BY id"
            for entry_id, kind, key in self._db.execute(query, (self._listed,)):
                self._recent[kind, key].append(entry_id)
            self._listed = last_id

    def removed(self, kind: str, key: Key, entry_id: int) -> None:
        if self._reached < entry_id <= self._listed:
            self._recent[kind, key].remove(entry_id)

    def forget(self) -> None:
        """Rows were moved, or rolled back."""
        self._recent.clear()
        self._listed = self._reached

    def extend(self, last_id: int) -> None:
        """Bring the SQL index up to date, if it is far behind. Call it just before a commit."""
        if last_id - self._reached > _MOST_UNINDEXED:
            self._db.execute(
                "INSERT INTO shelved SELECT kind, shelf, id FROM history WHERE id > ?", (self._reached,)
            )
            self._db.execute("UPDATE progress SET shelved = ?", (last_id,))
            self._reached = last_id
            self.forget()

    def _recent_between(self, kind: str, key: Key, after: int, before: int) -> list[int]:
        recent = self._recent.get((kind, key), [])
        return recent[bisect_right(recent, after) : bisect_left(recent, before)]

    def _indexed(self, values: tuple[str, Key, int, int, int, int], order: str) -> list[int]:
        rows = self._db.execute(f"SELECT id {_RANGE} ORDER BY id {order} LIMIT ? OFFSET max(?, 0)", values)
        return [entry_id for (entry_id,) in rows]

    def _count(self, kind: str, key: Key, after: int, before: int) -> int:
        return int(self._db.execute(f"SELECT count(*) {_RANGE}", (kind, key, after, before)).fetchone()[0])
