"""A usage string, such as `give <target>=<item>`, as a parser.

`<name>` is an argument, `<name:shown>` one that is shown differently, and `[...]` is optional. Each argument
runs to the first occurrence of the text that follows it, so parsing takes one pass.
"""

import re
from collections.abc import Iterator

import attrs

_TOKEN = re.compile(r"<[^>]+>|[\[\]]|[^<\[\]]+")
_SHOWN = re.compile(r"<[^>:]+:([^>]+)>")


@attrs.frozen
class _Slot:
    name: str
    end: re.Pattern[str] | None
    mark: str  # the same end, where it is plain punctuation
    forbidden: str


@attrs.frozen
class Syntax:
    """One way to fill in a usage, with each optional part either present or absent."""

    lead: re.Pattern[str] | None
    slots: tuple[_Slot, ...]

    def parse(self, rest: str) -> dict[str, str] | None:
        if self.lead:
            if not (found := self.lead.match(rest)):
                return None
            rest = rest[found.end() :].lstrip()
        arguments = {}
        for slot in self.slots:
            if slot.end is None:
                value, rest = rest, ""
            elif slot.mark and slot.mark in rest:
                value, _, rest = rest.partition(slot.mark)
                value, rest = value.rstrip(), rest.lstrip()
            elif found := slot.end.search(rest):
                value, rest = rest[: found.start()].rstrip(), rest[found.end() :].lstrip()
            else:
                return None
            if not value or (slot.forbidden and any(mark in value for mark in slot.forbidden)):
                return None
            arguments[slot.name] = value
        return None if rest else arguments


def shown(usage: str) -> str:
    return _SHOWN.sub(r"<\1>", usage)


def forms(usage: str) -> list[Syntax]:
    """Every form of what follows the command's name, fullest first."""
    tokens = _TOKEN.findall(usage.partition(" ")[2])
    marks_after_equals = "".join(t.strip() for t in _after_equals(tokens) if t.strip() in ("/", ","))
    expansions = sorted(_expand(iter(tokens)), key=len, reverse=True)
    return [_form(expansion, marks_after_equals) for expansion in expansions]


def _after_equals(tokens: list[str]) -> list[str]:
    return tokens[tokens.index("=") + 1 :] if "=" in tokens else []


def _expand(tokens: Iterator[str]) -> list[list[str]]:
    expansions: list[list[str]] = [[]]
    for token in tokens:
        if token == "]":
            break
        endings = [*_expand(tokens), []] if token == "[" else [[token]]
        expansions = [start + ending for start in expansions for ending in endings]
    return expansions


def _form(tokens: list[str], marks_after_equals: str) -> Syntax:
    lead, *rest = re.split(r"<([^>:]+)[^>]*>", "".join(tokens).strip())
    names, ends = rest[::2], rest[1::2]
    slots = []
    for place, (name, end) in enumerate(zip(names, ends, strict=True)):
        # In `odds/is x = y` and `Bo=up/down=both`, the later mark belongs to the free text.
        forbidden = marks_after_equals if end == "=" else "=" if "=" in ends[place:] else ""
        mark = "" if end.strip()[:1].isalpha() else end.strip()
        slots.append(_Slot(name.replace(" ", "_"), _pattern(end, r"\s") if end else None, mark, forbidden))
    return Syntax(_pattern(lead, "") if lead.strip() else None, tuple(slots))


def _pattern(literal: str, before_word: str) -> re.Pattern[str]:
    word = literal.strip()
    if word[:1].isalpha():
        return re.compile(rf"{before_word}{re.escape(word)}(?!\w)", re.IGNORECASE)
    return re.compile(re.escape(word) or r"\s")
