"""Locks as they are stored, and who passes them."""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import Literal

import attrs

from throwdown.engine import NOBODY, Audience, Character, Turn

Takes = Literal["any", "all", "none"]


@attrs.frozen
class LockKey:
    kind: str
    value: int | str  # an id wherever there is one, so that a key never passes to a namesake
    rank: int | None = None


@attrs.frozen
class Lock:
    """It takes any, all or none of its keys and parts."""

    takes: Takes
    keys: tuple[LockKey, ...] = ()
    parts: tuple["Lock", ...] = ()

    def every_key(self) -> Iterator[LockKey]:
        yield from self.keys
        for part in self.parts:
            yield from part.every_key()


UNLOCKED = Lock("all")
SHUT = Lock("any")


class Fit(IntEnum):
    """How well a word with no `kind:` before it fits a kind of key. The best fit is taken."""

    NONE = 0
    START = 1
    WHOLE = 2
    RESERVED = 3  # a word of the game's own, which no player's name can take over


@attrs.frozen
class KeyKind:
    """What `name:...` means in a lock. With no actor, as when a map is imported, nothing is secret."""

    name: str
    find: Callable[[Turn, str], LockKey]  # from what was typed after the colon, or refuses
    holders: Callable[[Turn, LockKey, Audience], Audience]  # those of the audience who have the key
    written: Callable[
        [Turn, LockKey], str
    ]  # for `find` to read; empty if it is gone or secret from the actor
    worded: Callable[[str], str] = str  # the same, as words in a sentence
    fit: Callable[[Turn, str], Fit] = lambda _turn, _word: Fit.NONE
    choices: Callable[[Turn], Iterable[str]] = lambda _: ()  # to suggest for a misspelt word
    noun: Callable[[Turn], str] = lambda _: ""  # follows those words, where a world's files name the kind
    private: bool = False  # left out of what someone who is turned away is told
    fault: Callable[[Turn, LockKey], str] = lambda _turn, _key: ""  # why the world files no longer allow it


def key_kinds(turn: Turn) -> dict[str, KeyKind]:
    return {kind.name: kind for kind in turn.offered(KeyKind)}


def passes(turn: Turn, lock: Lock, character: Character | None) -> bool:
    """None is a visitor who is not logged in, who passes only where there is no lock."""
    if character is None:
        return lock == UNLOCKED
    return bool(admitted(turn, lock, frozenset((character.id,))))


def admitted(turn: Turn, lock: Lock, among: Audience) -> Audience:
    """Those who pass. It works on whole sets, and tries each key once, so a large audience costs little."""
    if lock == UNLOCKED:
        return among
    kinds, keys = key_kinds(turn), set(lock.every_key())
    if any(key.kind not in kinds for key in keys):  # its plugin is gone, and `not` must not open the lock
        return NOBODY
    return _combined(lock, {key: kinds[key.kind].holders(turn, key, among) for key in keys}, among)


def _combined(lock: Lock, holders: dict[LockKey, Audience], among: Audience) -> Audience:
    sets = [holders[key] for key in lock.keys] + [_combined(part, holders, among) for part in lock.parts]
    if lock.takes == "all":
        return among.intersection(*sets)
    return NOBODY.union(*sets) if lock.takes == "any" else among.difference(*sets)


def lock_faults(turn: Turn, lock: Lock) -> list[str]:
    """What it needs that the world files no longer have."""
    kinds = key_kinds(turn)
    faults = (kinds[key.kind].fault(turn, key) for key in lock.every_key() if key.kind in kinds)
    return list(dict.fromkeys(filter(None, faults)))
