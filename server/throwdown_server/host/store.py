"""The game on disk: live records as JSON in SQLite, and one commit for each batch."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from throwdown.engine.tables import Key, Table
from throwdown.owner_files.problems import Problems
from throwdown_server.host import bulk, schema
from throwdown_server.host.format_2.rows import World
from throwdown_server.host.histories import SqlHistories
from throwdown_server.host.migrations import migrate

_encode = msgspec.json.Encoder().encode
_SAVE = "INSERT INTO record VALUES {} ON CONFLICT DO UPDATE SET body = excluded.body"


class Store:
    def __init__(self, path: Path, world: World) -> None:
        self._db = sqlite3.connect(path, isolation_level=None)
        try:
            schema.known_format(self._db, path)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            migrate(self._db, world)
            self.histories = SqlHistories(self._db)
        except BaseException:
            self._db.close()
            raise

    def is_empty(self) -> bool:
        return self._db.execute("SELECT 1 FROM record LIMIT 1").fetchone() is None

    def load(self, table: Table[Any]) -> None:
        decode = msgspec.json.Decoder(table.stored_as).decode
        for key, body in self._db.execute("SELECT id, body FROM record WHERE kind = ?", (table.name,)):
            try:
                table.put(key, decode(body))
            except msgspec.ValidationError as error:
                raise Problems(
                    f"The saved {table.name!r} record {key!r} does not fit the class {table.record.__name__} "
                    f"of {table.record.__module__}: {error}.",
                    "Give a new field a default, and keep the type of an old one.",
                ) from error

    def commit(self, changed: Iterable[tuple[Table[Any], Key]]) -> None:
        """Save these rows as they now stand, with the batch's histories. No changes, no commit."""
        saved, deleted = [], []
        for table, key in changed:
            if (record := table.rows.get(key)) is None:
                deleted.append((table.name, key))
            else:
                saved.append((table.name, key, bytearray(_encode(record))))
        self.histories.flush()
        if (saved or deleted) and not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")
        if saved:
            bulk.insert(self._db, _SAVE, saved)
        if deleted:
            self._db.executemany("DELETE FROM record WHERE kind = ? AND id = ?", deleted)
        self._db.commit()

    def close(self) -> None:
        self._db.close()
