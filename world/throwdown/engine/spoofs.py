"""Keeps players' text from passing for a line from the rules, or for a notice from the game."""

import re

from anyascii import anyascii

from throwdown.engine.text import BODY, CELL, OPEN, SpanType, plain

# A line also starts in a table's cell, and after padding that could push it round the edge of a window.
_LINE_START = re.compile(rf"(\n|{CELL}|\s{{3,}}|\t|{OPEN}{SpanType.TABLE}{BODY})")
_RULES_TAG = re.compile(r"<[^<>]{0,12}#\d|<ru[l1i|]es|[^\w\"']{0,4}ru[l1i|]es#\d")
_ANY_TAG = re.compile(rf"{_RULES_TAG.pattern}|<(scene\d|pause>|requests>|watch>)")
_EVERYDAY = re.compile(r"[\x00-\x7fÀ-ž–—‘’“”…]*")  # none of its other characters looks like < or #
_GENUINE = OPEN + SpanType.MARK
_TAG_LENGTH = 24


def name_spoofer(text: str, author: str) -> str:
    """A player's own words, with their name in front of each line that would pass for any of the game's.

    Only the feature knows which words those are: what it sends may also hold a real notice.
    """
    return signed(text, author, _ANY_TAG)


def signed(text: str, author: str, tag: re.Pattern[str] = _RULES_TAG) -> str:
    """The text, with its author's name in front of each line that would pass for a rules line.

    The `tag` is matched against how a line starts: in lower-case ASCII, without spaces.
    """
    if "<" not in text and "#" not in text and (text.isascii() or _EVERYDAY.fullmatch(text)):
        return text
    pieces = _LINE_START.split(text)
    pieces[::2] = [f"[{author}] {line}" if passes_for_rules(line, tag) else line for line in pieces[::2]]
    return "".join(pieces)


def passes_for_rules(line: str, tag: re.Pattern[str] = _RULES_TAG) -> bool:
    if line.startswith(_GENUINE):
        return False
    seen = ""
    for character in plain(line):  # one at a time, since any number of them may be invisible
        seen += anyascii(character).strip()
        if len(seen) >= _TAG_LENGTH or (seen[:1].isalnum() and seen[0] not in "rR"):
            break
    return tag.match(seen.lower()) is not None
