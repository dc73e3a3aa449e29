"""Comparing and merging texts, a sentence at a time. Unlike difflib, no text makes it slow."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# The space after a sentence is a piece of its own, so that adding a sentence leaves its neighbour unchanged.
_BETWEEN_SENTENCES = re.compile(r"(\n+|(?<=[.!?]) +)")
_MOST_SPLITS = 1500  # the rest of a text counts as one sentence


class Hunk(NamedTuple):
    """Pieces `start` to `end` of the old text give way to `new`."""

    start: int
    end: int
    new: tuple[str, ...]


def _pieces(text: str) -> list[str]:
    return list(filter(None, _BETWEEN_SENTENCES.split(text, _MOST_SPLITS)))


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The longest series of sentences that are once in each text, in the same order: a patience diff."""
    in_old, in_new = Counter(old), Counter(new)
    places = {one: at for at, one in enumerate(new) if in_old[one] == in_new[one] == 1 and one.strip()}
    tails: list[int] = []
    before: dict[int, tuple[int, int | None]] = {}
    for at, there in ((at, places[one]) for at, one in enumerate(old) if one in places):
        length = bisect_left(tails, there)
        before[there] = (at, tails[length - 1] if length else None)
        tails[length : length + 1] = [there]
    series, last = [], tails[-1] if tails else None
    while last is not None:
        series.append((before[last][0], last))
        last = before[last][1]
    return series[::-1]


def _hunks(old: Sequence[str], new: Sequence[str]) -> Iterator[Hunk]:
    start = first = 0
    for anchor in [*_anchors(old, new), (len(old), len(new))]:
        end, last = anchor
        while start < end and first < last and old[start] == new[first]:
            start, first = start + 1, first + 1
        while start < end and first < last and old[end - 1] == new[last - 1]:
            end, last = end - 1, last - 1
        if start < end or first < last:
            yield Hunk(start, end, tuple(new[first:last]))
        start, first = anchor[0] + 1, anchor[1] + 1


def differences(old: str, new: str) -> list[tuple[str, str]]:
    """Each passage that was taken out, with what was put in its place."""
    pieces = _pieces(old)
    pairs = (("".join(pieces[one.start : one.end]), "".join(one.new)) for one in _hunks(pieces, _pieces(new)))
    return [(cut.strip(), added.strip()) for cut, added in pairs if (cut + added).strip()]


def merged(base: str, first: str, second: str) -> str | None:
    """Two edits of one text together, or None if they change the same sentence. Two additions both stay."""
    pieces, result, done = _pieces(base), list[str](), 0
    both = dict.fromkeys([*_hunks(pieces, _pieces(first)), *_hunks(pieces, _pieces(second))])
    for hunk in sorted(both, key=lambda one: (one.start, one.end)):
        if hunk.start < done:
            return None
        result += pieces[done : hunk.start]
        if result and hunk.new and result[-1].strip() and hunk.new[0].strip():
            result.append("\n")  # or two sentences would run together
        result += hunk.new
        done = hunk.end
    return "".join([*result, *pieces[done:]])
