"""The expression language, on its own words and on any others."""

import random
from contextlib import suppress

from throwdown.expressions import ExpressionError, odds, parse, parse_lock, parse_start, roll, scope_of

_WORDS = [
    *"0 1 2 3 6 10 1000 999999999 d d6 2d6 3D dF d% ! kh kl1 >= < = != + - * / ( ) , | & and not".split(),  # noqa: SIM905
    *(
        "min(",
        "if(",
        "abs(",
        "Str",
        "Mood",
        "Loop",
        "Wild",
        "group:",
        '"',
        '"a"',
        "[",
        "]",
        " ",
        "İ",
        "ß",
        "٣",
    ),
]
_SCOPE = scope_of({"Str": 3, "Mood": "sad", "Loop": parse("Loop"), "Wild": parse("d4-1")})


def expression(data):
    """Any text is refused with an `ExpressionError`, or rolls a total that its odds allow."""
    for text in (data.decode(errors="ignore"), "".join(_WORDS[byte % len(_WORDS)] for byte in data)):
        for read in (parse, parse_lock, lambda text: parse_start(text, ["Str", "ß"])[0]):
            with suppress(ExpressionError):
                parsed = read(text)
                assert parse(parsed.text) if read is parse else parsed.with_names(str)
                assert roll(parsed, random.Random(0), _SCOPE).total in odds(parsed, _SCOPE).ways
