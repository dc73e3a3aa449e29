"""Whatever a player types stays text."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown.engine import plain, signed, usage
from throwdown.engine.markup import parse_markup, scrub
from throwdown.engine.text import Form, spans
from throwdown_server.host.ansi import RESET
from throwdown_server.host.style import Style
from throwdown_server.host.terminal import draw

seeded = settings(derandomize=True, deadline=None, max_examples=300)

PIECES = [
    "%r",
    "%t",
    "%b",
    "%%",
    "%xr",
    "%xn",
    "%ch",
    "[ansi(hr,",
    ")]",
    "<Rules #1>",
    "<",
    " ",
    "\x1b[",
    "\x01",
]
typed = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)
words = st.text("abc XYZ'é", min_size=1).map(str.strip).filter(bool)


def as_sent(line):
    return signed(parse_markup(scrub(line)), "Ada")


@seeded
@given(typed)
def test_markup_makes_only_colour(line):
    assert {span.form for span in spans(as_sent(line))} <= {Form.PLAIN, Form.COLOUR}


@seeded
@given(typed)
def test_a_terminal_gets_the_same_text_and_no_codes_but_closed_colours(line):
    drawn = draw(as_sent(line), Style())
    codes = re.findall(r"\x1b\[[0-9;]*m", drawn)
    bare = re.sub(r"\x1b\[[0-9;]*m", "", drawn)
    assert bare == plain(as_sent(line))
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", bare)
    assert not codes or codes[-1] == RESET


@seeded
@given(typed)
def test_no_line_passes_for_a_rules_line(line):
    assert not any(part.lstrip().startswith("<Rules #") for part in plain(as_sent(line)).split("\n"))


@seeded
@given(st.text(st.characters(exclude_characters="%[", categories=["L", "N", "P", "S"]) | st.just(" ")))
def test_text_without_markup_is_as_typed(line):
    assert parse_markup(scrub(line)) == line


@seeded
@given(words, words, st.none() | st.text("ab=/ ").map(str.strip).filter(bool), st.sampled_from(["", " "]))
def test_a_usage_gives_back_what_was_filled_in(who, skill, stakes, gap):
    filled = {"who": who, "skill": skill} | ({"stakes": stakes} if stakes else {})
    rest = f"{who}{gap}={gap}{skill}" + (f"{gap}/{gap}{stakes}" if stakes else "")
    parsed = (form.parse(rest) for form in usage.forms("+try <who>=<skill>[/<stakes>]"))
    assert next(filter(None, parsed)) == filled
