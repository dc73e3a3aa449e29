"""The database's layout and its format number."""

import sqlite3
from pathlib import Path

from throwdown.owner_files.problems import Problems

APPLICATION_ID = 0x54444F57
FORMAT = 2

# In SQL a history's key is called `shelf`, and `shelved` is the index by key.
# `history` has no index of its own: twenty busy rooms would dirty twenty more pages in every commit.
# `shelved` and `words` follow it in bulk, and `progress` holds the last id that each has reached.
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
    "CREATE VIRTUAL TABLE words USING fts5(text, content='', detail=none, columnsize=0, tokenize=ascii)",
    # Left to itself, FTS5 merges in bursts of 20 ms and more. `search.extend` does a little every time.
    "INSERT INTO words (words, rank) VALUES ('automerge', 0), ('crisismerge', 64)",
)


def create(db: sqlite3.Connection) -> None:
    """An empty database of format 1. `migrations.py` takes it on from there."""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(
        "CREATE TABLE record (kind TEXT, id, body BLOB NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID"
    )
    for statement in _HISTORIES:
        db.execute(statement)


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def known_format(db: sqlite3.Connection, file: Path) -> int:
    if (found := format_of(db)) > FORMAT:
        raise Problems(
            f"{file} was saved by a newer Throwdown (format {found}, not {FORMAT}). "
            "Nothing was changed. Upgrade to open it."
        )
    return found
