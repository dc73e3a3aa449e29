"""A lock in words. A key that is secret from the reader is left out, like one that no longer exists."""

import re
from collections.abc import Callable
from functools import partial

from throwdown.engine import Character, Turn, listed
from throwdown.features.locks.model import SHUT, UNLOCKED, KeyKind, Lock, LockKey, key_kinds, passes

_NEEDS_QUOTES = re.compile(r"[|,&!()<>=\[\]]|\b(and|or|not)\b", re.IGNORECASE)


def lock_text(turn: Turn, lock: Lock) -> str:
    """For whoever may change the lock: "the GM role, Blue clearance or Bo"."""
    shown, words = _known(turn, lock, partial(_worded, turn))
    return {UNLOCKED: "everyone", SHUT: "nobody"}.get(shown) or _spelt(turn, shown, words, listed)


def public_part(turn: Turn, lock: Lock) -> Lock:
    """The lock with only the keys that `requirement` would name. Decide what to show from this alone."""
    return _known(turn, lock, partial(_in_public, turn))[0]


def _worded(turn: Turn, kind: KeyKind, name: str) -> str:
    return f"{kind.worded(name)} {kind.noun(turn)}".rstrip()


def _in_public(turn: Turn, kind: KeyKind, name: str) -> str:
    return "" if kind.private else _worded(turn, kind, name)


def requirement(turn: Turn, lock: Lock) -> str:
    """For anyone else. It never says who has a key, and is empty if that leaves nothing true to say."""
    shown, words = _known(turn, lock, partial(_in_public, turn))
    me = turn.find(Character, turn.actor)
    if shown in (UNLOCKED, SHUT) or (passes(turn, shown, me) and not passes(turn, lock, me)):
        return ""
    return _spelt(turn, shown, words, listed)


def lock_source(turn: Turn, lock: Lock) -> str:
    """As it would be typed, such as for a form or a file."""

    def written(kind: KeyKind, name: str) -> str:
        return f'{kind.name}:"{name}"' if _NEEDS_QUOTES.search(name) else f"{kind.name}:{name}"

    shown, words = _known(turn, lock, written)
    constant = {UNLOCKED: "role:guest", SHUT: "not role:guest"}.get(shown)
    return constant or _spelt(turn, shown, words, lambda items, joiner: f" {joiner} ".join(items))


def _known(turn: Turn, lock: Lock, wording: Callable[[KeyKind, str], str]) -> tuple[Lock, dict[LockKey, str]]:
    """The lock with only those keys that have words, and their words."""
    kinds = key_kinds(turn)
    words = {
        key: text
        for key in lock.every_key()
        if (kind := kinds.get(key.kind))
        and (name := kind.written(turn, key))
        and (text := wording(kind, name))
    }
    return _reduced(lock, set(words)), words


def _spelt(
    turn: Turn,
    lock: Lock,
    words: dict[LockKey, str],
    join: Callable[[list[str], str], str],
    *,
    nested: bool = False,
) -> str:
    keys = sorted(lock.keys, key=lambda key: (key_kinds(turn)[key.kind].private, key.kind != "role"))
    items = [words[key] for key in keys] + [
        _spelt(turn, part, words, join, nested=True) for part in lock.parts
    ]
    text = join(items, "and" if lock.takes == "all" else "or")
    if items[1:] and (nested or lock.takes == "none"):
        text = f"({text})"
    return f"not {text}" if lock.takes == "none" else text


def _reduced(lock: Lock, kept: set[LockKey]) -> Lock:
    """The lock as it would be if nobody had any other key."""
    keys = tuple(key for key in lock.keys if key in kept)
    parts = [_reduced(part, kept) for part in lock.parts]
    if lock.takes == "all" and (len(keys) < len(lock.keys) or SHUT in parts):
        return SHUT
    if lock.takes != "all" and UNLOCKED in parts:
        return UNLOCKED if lock.takes == "any" else SHUT
    parts = [part for part in parts if part not in (UNLOCKED, SHUT)]
    if not keys and not parts:
        return SHUT if lock.takes == "any" else UNLOCKED
    return (
        parts[0]
        if not keys and not parts[1:] and lock.takes != "none"
        else Lock(lock.takes, keys, tuple(parts))
    )
