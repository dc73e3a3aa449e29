"""A second, idle connection to the database, held for as long as a host has the game.

It is the last hold on a database that someone deletes under a running game.
"""

import logging
import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

log = logging.getLogger("throwdown")

_SECONDS_BETWEEN_LOOKS = 1


class IdleConnection:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._db = sqlite3.connect(database, isolation_level=None)
        self._db.execute("PRAGMA user_version").fetchall()
        self._file = database.stat()
        self._next_look = 0.0

    def is_lost(self, now: float) -> bool:
        """Whether the file was removed or replaced, which SQLite does not notice."""
        if now < self._next_look:
            return False
        self._next_look = now + _SECONDS_BETWEEN_LOOKS
        return self._moved()

    def close(self) -> None:
        with closing(self._db):
            if self._moved():
                self._rescue()

    def _moved(self) -> bool:
        try:
            return not os.path.samestat(self._file, self._database.stat())
        except FileNotFoundError:
            return True

    def _rescue(self) -> None:
        copy = self._database.with_name(f"rescued-{datetime.now():%Y%m%d-%H%M%S}.db")
        try:
            with closing(sqlite3.connect(copy)) as target:
                self._db.backup(target)
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or the log would corrupt the next file
            outcome = (
                f"The game as it stood is in {copy.name}. Rename that to {self._database.name} to go on."
            )
        except sqlite3.Error as error:
            outcome = f"It could not be rescued: {error}."
        log.error("%s was removed or replaced while the game ran. %s", self._database, outcome)
