"""The database's layout, and the steps that bring an older one up to date."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = 0x54444F57


def _create(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(
        "CREATE TABLE record (kind TEXT, id, body BLOB NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID"
    )
    db.execute(
        "CREATE TABLE history"
        " (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, shelf NOT NULL, body BLOB NOT NULL)"
    )
    db.execute("CREATE INDEX history_by_shelf ON history (kind, shelf)")


MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_create]
"""Step n turns format n into format n + 1. A released step never changes."""


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(db: sqlite3.Connection) -> None:
    """All steps share one transaction, so an interrupted upgrade leaves the old format whole."""
    if steps := MIGRATIONS[format_of(db) :]:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for step in steps:
                step(db)
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
