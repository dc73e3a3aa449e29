"""How mistakes are worded, for owners and players alike."""

from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nsmallest

_LONGEST_GUESS = 60
_MOST_COMPARED = 100  # difflib is slow, so it gets only the choices with the most letters in common


class Refused(Exception):
    """The player cannot do that. The text says why, and what to do instead."""


class Problems(Exception):
    """Mistakes that an owner must fix. Each is one line naming the file, the key and the fix."""

    def __init__(self, *lines: str) -> None:
        super().__init__("\n".join(lines))
        self.lines = lines


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A sentence, after a space, that offers the nearest choices; empty if none is near."""
    by_folded = {choice.casefold(): choice for choice in choices}
    guess = typed[:_LONGEST_GUESS].casefold()
    letters = set(guess)
    likely = nsmallest(
        _MOST_COMPARED, by_folded, key=lambda choice: len(letters.symmetric_difference(choice))
    )
    near = get_close_matches(guess, likely, n=3, cutoff=0.7)
    return f" Did you mean {listed((by_folded[word] for word in near), 'or')}?" if near else ""
