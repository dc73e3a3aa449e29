"""Comparing and listing names, for owners' files and players' commands alike."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from heapq import nsmallest

from anyascii import anyascii

LONGEST_NAME = 80
_LONGEST_GUESS = 60
_MOST_COMPARED = 100  # difflib is slow, so it gets only the choices with the most letters in common


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A sentence, after a space, that offers the nearest choices; empty if none is near."""
    near = nearest(typed, choices)
    return f" Did you mean {listed(near, 'or')}?" if near else ""


def is_slip(typed: str, meant: str) -> bool:
    """Whether one could be a slip of the fingers for the other, and not just a word that rhymes with it."""
    typed, meant = (word[:_LONGEST_GUESS].casefold().lstrip("+@") for word in (typed, meant))
    edits = SequenceMatcher(None, typed, meant).get_opcodes()
    wrong = sum(max(to - start, end - at) for kind, start, to, at, end in edits if kind != "equal")
    return wrong <= 1 + len(meant) // 8 or sorted(typed) == sorted(meant) or typed in meant or meant in typed


def nearest(typed: str, choices: Iterable[str]) -> list[str]:
    """Up to three choices that are like what was typed, the likeliest first."""
    by_folded = {choice.casefold(): choice for choice in choices}
    guess = typed[:_LONGEST_GUESS].casefold()
    letters = set(guess)
    likely = nsmallest(
        _MOST_COMPARED, by_folded, key=lambda choice: len(letters.symmetric_difference(choice))
    )
    return [by_folded[word] for word in get_close_matches(guess, likely, n=3, cutoff=0.7)]


def fold(name: str) -> str:
    """A name as anyone could type it: `Zoë`, `ZOE` and `zoe` fold alike."""
    return _fold(name[: LONGEST_NAME * 2])


@lru_cache(maxsize=8192)
def _fold(name: str) -> str:
    return " ".join(anyascii(name).lower().split())
