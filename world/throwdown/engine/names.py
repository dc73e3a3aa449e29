"""Comparing and matching names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from anyascii import anyascii

from throwdown.engine.refusal import Refused
from throwdown.engine.text import excerpt
from throwdown.words import did_you_mean, listed
from throwdown.words import fold as fold

T = TypeVar("T")

_MOST_CHOICES_SHOWN = 12
# Cyrillic, Greek, Armenian and Cherokee letters, and digits, that are drawn like Latin letters.
_LOOK_ALIKES = str.maketrans(
    "ԌАВЕЅІЈКМНОРСТУХаеѕіјорсухԁһԛԝӀӏ" "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυ" "ՕՏՍօոսհց" "ᎪᏴᏟᎠᎬᏀᎻᎫᏦᏞᎷᏢᎡᏚᎢᏙᎳᏃ" "I10",
    "GABESlJKMHOPCTYXaesijopcyxdhqwll" "ABEZHlKMNOPTYXaikvopu" "OSUonuhg" "ABCDEGHJKLMPRSTVWZ" "llO",
)  # fmt: skip
# Brackets and blanks whose transliteration is something else.
_SHAPES = str.maketrans("ᐸᐳᚲ⟦⟧\u2800\u3164\uffa0", "<><[]   ")
_MOST_LETTERS_KEPT = 70_000


_BEYOND_ASCII = re.compile(r"[^\x00-\x7f][^ ]*")  # to the end of its word


class _Reading(dict[int, str]):
    """A table for `str.translate` that gives lower-case ASCII, filled in as characters are met."""

    def __init__(self, first: dict[int, int]) -> None:
        self._first = first

    def __missing__(self, code: int) -> str:
        if len(self) > _MOST_LETTERS_KEPT:
            self.clear()
        letter = chr(self._first.get(code, code) if code > 127 else code)
        self[code] = reading = letter.lower() if code < 128 else anyascii(letter).lower().replace("\n", " ")
        return reading

    def of(self, text: str) -> str:
        return _BEYOND_ASCII.sub(lambda found: found[0].translate(self), text).lower()


_DRAWN, _TRANSLITERATED = _Reading(_LOOK_ALIKES | _SHAPES), _Reading({})


def as_drawn(text: str) -> str:
    """What a text looks like, in lower-case ASCII: a Cyrillic `Р` is `p`."""
    return _DRAWN.of(text)


def as_transliterated(text: str) -> str:
    """What a client without Unicode is sent, in lower case: a Cyrillic `Р` is `r`."""
    return _TRANSLITERATED.of(text)


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


@lru_cache(maxsize=8192)
def skeleton(name: str) -> str:
    """A name as it looks: two names with one skeleton could be taken for each other."""
    drawn = anyascii(unicodedata.normalize("NFKD", name).translate(_LOOK_ALIKES))
    return "".join(filter(str.isalnum, drawn.lower()))


def unquoted(typed: str) -> str:
    return typed[1:-1].strip() if len(typed) > 2 and typed[0] in '"“' and typed[-1] in '"”' else typed


def names_of(thing: Named) -> Sequence[str]:
    return (thing.name, *getattr(thing, "aliases", ()))


def matches(
    typed: str, candidates: Iterable[T], names: Callable[[T], Iterable[str]], *, exact: bool = False
) -> list[T]:
    """The candidates that fit best: by a whole name, else by its start, else by the start of a later word."""
    wanted = fold(unquoted(typed))
    bare = wanted.removeprefix("the ")
    whole, by_start, by_word = [], [], []
    for candidate in candidates if wanted else ():
        for name in map(fold, names(candidate)):
            if name == wanted:
                whole.append(candidate)
            elif name.startswith(wanted):
                by_start.append(candidate)
            elif f" {wanted}" in name or f"-{wanted}" in name or name.startswith(bare):
                by_word.append(candidate)
    best = whole if exact else whole or by_start or by_word
    return list({id(candidate): candidate for candidate in best}.values())


def choose(typed: str, candidates: Iterable[N], what: str) -> N:
    """The one candidate that was meant. `what` completes "There is no ... called"."""
    choices = list(candidates)
    return only(typed, matches(typed, choices, names_of), choices, what)


def choose_word(typed: str, words: Iterable[str], what: str) -> str:
    """The one of these words that was meant, or a refusal that offers the choices."""
    choices = list(words)
    found = matches(typed, choices, lambda word: (word,))
    if len(found) != 1:
        raise _no_single_match(typed, found, choices, what)
    return found[0]


def only(typed: str, found: Sequence[N], choices: Iterable[Named], what: str) -> N:
    """The one match, or a refusal that lists the several matches or the nearest choices."""
    if len(found) == 1:
        return found[0]
    names = [match.name for match in found]
    if len(set(names)) < len(names):
        names = [f"{match.name} (#{getattr(match, 'id', '?')})" for match in found]
    raise _no_single_match(typed, names, [choice.name for choice in choices], what)


def _no_single_match(typed: str, found: list[str], choices: list[str], what: str) -> Refused:
    if found:
        more = len(found) - _MOST_CHOICES_SHOWN
        shown = found[:_MOST_CHOICES_SHOWN] + ([f"{more} more"] if more > 0 else [])
        return Refused(f"Which do you mean: {listed(shown, 'or')}?")
    hint = did_you_mean(typed, choices)
    if not hint and 0 < len(choices) <= _MOST_CHOICES_SHOWN * 2:
        hint = f" Choose from {listed(choices, 'or')}."
    return Refused(f'There is no {what} called "{excerpt(typed)}".{hint}')
