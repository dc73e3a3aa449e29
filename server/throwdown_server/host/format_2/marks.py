"""Format 1 wrote the game's own marks in forms that would now be shown as imitations."""

import re
import sqlite3
from collections.abc import Iterator

import msgspec

from throwdown.engine import Role
from throwdown.engine.text import tag
from throwdown.features.story import VOICED_BY
from throwdown_server.host.format_2.rows import World

# In stored JSON, the start of a rules line's span, which then carried its conflict's number.
_NUMBERED_RULES_LINE = re.compile(rb"(\\u0001r)\d+(\\u0002)")


def upgrade(db: sqlite3.Connection, _: World) -> None:
    for key, _kind, body in _entries_holding(db, r"\u0001r"):
        _store(db, key, _NUMBERED_RULES_LINE.sub(rb"\1\2", body))
    _mark_npc_lines(db)


def _mark_npc_lines(db: sqlite3.Connection) -> None:
    """A closing `[GM Wizard]` was plain text, which anyone could type. It is real if that GM wrote it."""
    rows = db.execute("SELECT body FROM record WHERE kind = 'character'")
    everyone = (msgspec.json.decode(body) for (body,) in rows)
    marks = {one["id"]: VOICED_BY.filled(one["name"]) for one in everyone if one["role"] >= Role.GM}
    for key, kind, body in _entries_holding(db, " [GM "):
        if kind == "pose":
            at, author, text, *rest = msgspec.json.decode(body)
            if (mark := marks.get(author)) and text.endswith(f" {mark}"):
                _store(db, key, msgspec.json.encode([at, author, text.removesuffix(mark) + tag(mark), *rest]))


def _entries_holding(db: sqlite3.Connection, text: str) -> Iterator[tuple[int, str, bytes]]:
    query = "SELECT id FROM history WHERE instr(CAST(body AS TEXT), ?)"
    for (key,) in db.execute(query, (text,)).fetchall():
        yield db.execute("SELECT id, kind, CAST(body AS BLOB) FROM history WHERE id = ?", (key,)).fetchone()


def _store(db: sqlite3.Connection, key: int, body: bytes) -> None:
    db.execute("UPDATE history SET body = ? WHERE id = ?", (body, key))
