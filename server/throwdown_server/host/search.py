"""Searching histories with FTS5. The index follows the entries later, so that no turn pays for it."""

import logging
import math
import sqlite3
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec
from anyascii import anyascii

from throwdown.engine.history import E, History, HistoryRow
from throwdown.engine.refusal import Refused
from throwdown.engine.tables import Key
from throwdown.engine.text import plain

log = logging.getLogger("throwdown")

MOST_WORDS = 20
_QUIET_SECONDS, _MOST_SECONDS_BEHIND = 1.0, 30.0
_SLICE_ENTRIES, _SLICE_BYTES, _SLICE_MERGED_PAGES = 100, 32_000, 32
_RARE = 1000  # a search with fewer matches than this in the whole history simply checks each one's shelf
_KEYS_AT_ONCE = 40  # at first; each further query takes four times as many
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI")  # scripts with no spaces: each letter counts as a word
_UNDER_KEYS = "kind = ? AND shelf IN (SELECT value FROM json_each(?))"


class Pacing:
    """When to index: once the game falls quiet, or in any gap between lines if it never does."""

    def __init__(self) -> None:
        self.due = math.inf
        self._latest = math.inf

    def note(self, now: float, *, busy: bool, behind: bool) -> None:
        if not behind:
            self.due = self._latest = math.inf
        elif busy or self.due == math.inf:
            self._latest = min(self._latest, now + _MOST_SECONDS_BEHIND)
            self.due = min(self._latest, now + _QUIET_SECONDS)


class _Folding:
    """A table for `str.translate` that drops case and accents, and leaves spaces between words."""

    @staticmethod
    @lru_cache(maxsize=8192)
    def __getitem__(code: int) -> str:
        return "".join(map(_folded, unicodedata.normalize("NFKD", chr(code))))


def _folded(letter: str) -> str:
    if unicodedata.category(letter) in ("Mn", "Mc", "Cf"):
        return ""
    if not letter.isalnum():
        return " "
    script = unicodedata.name(letter, "")
    if script.startswith("LATIN"):  # Ł and ø have no accent to take off
        return "".join(filter(str.isalnum, anyascii(letter))).lower()
    return f" {letter} " if script.startswith(_UNSPACED) else letter.casefold()


_FOLDING = _Folding()


def words_of(text: str) -> str:
    """Only letters, digits and spaces come out, so nothing that a player types is FTS5 syntax."""
    return plain(text).translate(_FOLDING)


def _label(history: History[E], key: Key) -> str:
    """A term that no text can hold, under which a shelf's entries are indexed."""
    return "§" + f"{history.name}/{key!r}".encode().hex()


def _terms(history: History[E], words: Iterable[str]) -> str:
    """Each history has terms of its own, so that a search of the mail does not wade through the poses."""
    return f" {history.name.encode().hex()}§".join(("", *words))


def _document(history: History[E], key: Key, entry: E) -> str:
    assert history.searchable
    return _label(history, key) + _terms(history, words_of(history.searchable(entry)).split())


@lru_cache(maxsize=256)
def decoder(history: History[E]) -> "msgspec.json.Decoder[E]":
    return msgspec.json.Decoder(history.entry)


def extend(db: sqlite3.Connection, histories: Mapping[str, History[Any]]) -> int | None:
    """Index the next slice of entries. Returns the last one's id, if there were any."""
    query = "SELECT * FROM history WHERE id > (SELECT indexed FROM progress) ORDER BY id LIMIT ?"
    documents, size, last = [], 0, None
    for last, kind, key, body in db.execute(query, (_SLICE_ENTRIES,)).fetchall():
        if (history := histories.get(kind)) and history.searchable:
            try:
                documents.append((last, _document(history, key, decoder(history).decode(body))))
            except Exception:  # a plugin's fault must not stop the game, or the rest of the index
                log.exception("Entry %s of the history %r cannot be indexed.", last, kind)
            if (size := size + len(body)) > _SLICE_BYTES:
                break
    db.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", documents)
    db.execute("INSERT INTO words (words, rank) VALUES ('merge', ?)", (_SLICE_MERGED_PAGES,))
    if last:
        db.execute("UPDATE progress SET indexed = ?", (last,))
    return last


def amend(db: sqlite3.Connection, history: History[E], old: HistoryRow[E], new: HistoryRow[E] | None) -> None:
    """Follow a change to an indexed entry. The index keeps no texts, so it must be told the old one."""
    before = _document(history, old.key, old.entry)
    after = _document(history, new.key, new.entry) if new else None
    if before != after:
        db.execute("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", (old.id, before))
        if after:
            db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (old.id, after))


def find(
    db: sqlite3.Connection, history: History[E], keys: Collection[Key], typed: str, limit: int
) -> list[int]:
    """The ids of the newest entries on those shelves that hold every word."""
    wanted = set(words_of(typed).split())
    if len(wanted) > MOST_WORDS:
        raise Refused(f"That is {len(wanted):,} words to search for, and the limit is {MOST_WORDS}.")
    if not (wanted and keys):
        return []
    found = list(islice(_among_unindexed(db, history, keys, wanted), limit))
    if len(found) < limit:
        match = " AND ".join(f'"{term}"' for term in _terms(history, wanted).split())
        found += _among_indexed(db, history, keys, match, limit)
    return found[:limit]


def _json(values: Collection[Key]) -> str:
    return msgspec.json.encode(list(values)).decode()


def _among_unindexed(
    db: sqlite3.Connection, history: History[E], keys: Collection[Key], wanted: set[str]
) -> Iterator[int]:
    assert history.searchable
    rows = db.execute(
        "SELECT id, body FROM history WHERE id IN (SELECT id FROM shelving"
        f" WHERE {_UNDER_KEYS} AND id > (SELECT indexed FROM progress)) ORDER BY id DESC",
        (history.name, _json(keys)),
    )
    for entry_id, body in rows:
        if wanted.issubset(words_of(history.searchable(decoder(history).decode(body))).split()):
            yield entry_id


def _among_indexed(
    db: sqlite3.Connection, history: History[E], keys: Collection[Key], match: str, limit: int
) -> list[int]:
    if len(keys) <= _KEYS_AT_ONCE or len(ids := _matching(db, match, _RARE)) == _RARE:
        return _key_by_key(db, history, keys, match, limit)
    rows = db.execute(
        "SELECT id FROM history WHERE id IN (SELECT value FROM json_each(?))"
        f" AND {_UNDER_KEYS} ORDER BY id DESC LIMIT ?",
        (_json(ids), history.name, _json(keys), limit),
    )
    return [entry_id for (entry_id,) in rows]


def _key_by_key(
    db: sqlite3.Connection, history: History[E], keys: Collection[Key], match: str, limit: int
) -> list[int]:
    """More shelves each time, the latest used first, until the rest are too old to matter."""
    latest = db.execute(
        "SELECT (SELECT max(id) FROM shelved WHERE kind = ? AND shelf = value) AS latest, value"
        " FROM json_each(?) WHERE latest ORDER BY latest DESC",
        (history.name, _json(set(keys))),
    ).fetchall()
    ids: list[int] = []
    count = _KEYS_AT_ONCE
    while latest and not (len(ids) == limit and ids[-1] > latest[0][0]):
        group, latest, count = latest[:count], latest[count:], count * 4
        either = " OR ".join(f'"{_label(history, key)}"' for _, key in group)
        ids = sorted(ids + _matching(db, f"({either}) AND {match}", limit), reverse=True)[:limit]
    return ids


def _matching(db: sqlite3.Connection, match: str, limit: int) -> list[int]:
    query = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ?"
    return [entry_id for (entry_id,) in db.execute(query, (match, limit))]
