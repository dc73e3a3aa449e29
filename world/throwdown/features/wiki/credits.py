"""Who wrote each word of a page, so that erasing an account or a revision takes its words and no others."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, repeat
from typing import NamedTuple

import attrs

_RUN = 4  # so many words in the same order are taken to have been kept, and not written again
_WORD = re.compile(r"\S+\s*")


class Credit(NamedTuple):
    revision: int
    author: int


@attrs.frozen
class CreditedText:
    text: str = ""
    runs: tuple[tuple[int, Credit], ...] = ()  # so many words in a row, and whose they are

    @property
    def credits(self) -> Iterator[Credit]:
        return chain.from_iterable(repeat(credit, count) for count, credit in self.runs)

    def without(self, unwanted: Callable[[Credit], bool]) -> "CreditedText":
        if not any(unwanted(credit) for _, credit in self.runs):
            return self
        credits, kept_lines, kept_credits = self.credits, [], []
        for line in self.text.split("\n"):
            words = [(word, next(credits)) for word in _WORD.findall(line)]
            kept = [(word, credit) for word, credit in words if not unwanted(credit)]
            kept_credits += [credit for _, credit in kept]
            if len(kept) == len(words):
                kept_lines.append(line)
            elif kept:
                kept_lines.append("".join(word for word, _ in kept).rstrip())
        return _packed(re.sub(r"\n{3,}", "\n\n", "\n".join(kept_lines)).strip("\n"), kept_credits)


def _packed(text: str, credits: Iterable[Credit]) -> CreditedText:
    return CreditedText(text, tuple((len(list(same)), credit) for credit, same in groupby(credits)))


def _phrases(text: str) -> Iterator[tuple[tuple[str, ...], int, int]]:
    """Each run of words in a line, with the places of its words. A line's two ends count towards a run."""
    first = 0
    for words in filter(None, map(str.split, text.split("\n"))):
        padded, end = ("", *words, ""), first + len(words)
        for start in range(max(len(padded) - _RUN, 0) + 1):
            yield (
                padded[start : start + _RUN],
                first + (start and start - 1),
                min(first + start + _RUN - 1, end),
            )
        first = end


def credited(text: str, new: Credit, *sources: CreditedText) -> CreditedText:
    """Phrases that are in one of the sources keep their credit, even if moved. The rest is `new`."""
    known: dict[tuple[str, ...], list[Credit]] = {}
    for source in reversed(sources):
        if source.text == text:
            return source
        old = list(source.credits)
        known |= {phrase: old[start:end] for phrase, start, end in _phrases(source.text)}
    credits = [new] * len(text.split())
    for phrase, start, end in _phrases(text) if known else ():
        if found := known.get(phrase):
            credits[start:end] = found
    return _packed(text, credits)
