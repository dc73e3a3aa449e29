"""The FTS5 index of every entry gives way to segments, which are made when someone searches."""

import sqlite3

from throwdown_server.host.format_2.rows import World


def _forget_segment(row: str) -> str:
    return f"""DELETE FROM segment WHERE last >= {row}.id AND rowid = (SELECT rowid FROM segment
        WHERE kind = {row}.kind AND shelf = {row}.shelf AND after < {row}.id ORDER BY after DESC LIMIT 1);"""


_STATEMENTS = (
    "DROP TABLE IF EXISTS words",
    "DROP VIEW shelving",
    "CREATE TABLE segment (kind TEXT, shelf, after INTEGER, last INTEGER, hashes BLOB NOT NULL)",
    "CREATE UNIQUE INDEX segment_by_key ON segment (kind, shelf, after)",
    f"CREATE TRIGGER unindex_removed AFTER DELETE ON history BEGIN {_forget_segment('old')} END",
    f"""CREATE TRIGGER unindex_changed AFTER UPDATE ON history BEGIN
        {_forget_segment("old")} {_forget_segment("new")}
    END""",
)


def upgrade(db: sqlite3.Connection, _: World) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
