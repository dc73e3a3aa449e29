"""The database's layout and its format number."""

import logging
import sqlite3
from pathlib import Path

from throwdown.owner_files.problems import Problems

log = logging.getLogger("throwdown")

_MOST_IDLE_LOG_BYTES = 16 << 20
APPLICATION_ID = 0x54444F57
FORMAT = 2
OLDEST_SQLITE = (3, 34)

# In SQL a history's key is called `shelf`. `shelved` is the index by key, which `key_index.py` keeps,
# and `progress` holds the last id that it has reached.
_HISTORIES = (
    "CREATE TABLE history (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, shelf NOT NULL, body BLOB NOT NULL)",
    "CREATE TABLE progress (shelved INTEGER, indexed INTEGER, highest_removed INTEGER)",
    "INSERT INTO progress VALUES (0, 0, 0)",
    "CREATE TABLE shelved (kind TEXT, shelf, id INTEGER, PRIMARY KEY (kind, shelf, id)) WITHOUT ROWID",
    """CREATE VIEW shelving AS SELECT kind, shelf, id FROM shelved
        UNION ALL SELECT kind, shelf, id FROM history WHERE id > (SELECT shelved FROM progress)""",
    """CREATE TRIGGER moved AFTER UPDATE OF shelf ON history WHEN new.shelf IS NOT old.shelf BEGIN
        UPDATE shelved SET shelf = new.shelf WHERE kind = old.kind AND shelf = old.shelf AND id = old.id;
    END""",
    """CREATE TRIGGER removed AFTER DELETE ON history BEGIN
        DELETE FROM shelved WHERE kind = old.kind AND shelf = old.shelf AND id = old.id;
        UPDATE progress SET highest_removed = old.id WHERE highest_removed < old.id;
    END""",
)


def create(db: sqlite3.Connection) -> None:
    """An empty database of format 1. `migrations.py` takes it on from there."""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(
        "CREATE TABLE record (kind TEXT, id, body BLOB NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID"
    )
    for statement in _HISTORIES:
        db.execute(statement)


def erase_what_is_deleted(db: sqlite3.Connection) -> None:
    """Have deleted data overwritten, and its space given back at each commit. Builds of SQLite differ."""
    db.execute("PRAGMA secure_delete = ON")
    db.execute(f"PRAGMA journal_size_limit = {_MOST_IDLE_LOG_BYTES}")
    if not db.execute("PRAGMA auto_vacuum").fetchone()[0]:
        db.execute("PRAGMA auto_vacuum = FULL")
        try:
            db.execute("VACUUM")  # the setting takes effect only when the file is rewritten
        except sqlite3.OperationalError as error:
            log.warning("The database could not be compacted (%s). The next start tries again.", error)


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def known_format(db: sqlite3.Connection, file: Path) -> int:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Problems(
            f"Throwdown needs SQLite {OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Nothing was changed. Install a newer Python or SQLite."
        )
    if (found := format_of(db)) > FORMAT:
        raise Problems(
            f"{file} was saved by a newer Throwdown (format {found}, not {FORMAT}). "
            "Nothing was changed. Upgrade to open it."
        )
    return found
