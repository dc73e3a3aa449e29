"""Whatever a player types stays text."""

from hypothesis import given, settings
from hypothesis import strategies as st

from fuzz.targets import check_markup
from throwdown.engine import usage
from throwdown.engine.markup import parse_markup, scrub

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


@seeded
@given(typed)
def test_a_player_can_make_colours_and_nothing_else(line):
    check_markup(line)


@seeded
@given(st.text(st.characters(exclude_characters="%[", categories=["L", "N", "P", "S"]) | st.just(" ")))
def test_text_without_markup_is_as_typed(line):
    assert parse_markup(scrub(line)) == line


@seeded
@given(words, words, st.none() | st.text("ab=/ ").map(str.strip).filter(bool), st.sampled_from(["", " "]))
def test_a_usage_gives_back_what_was_filled_in(who, skill, stakes, gap):
    filled = {"who": who, "skill": skill} | ({"stakes": stakes} if stakes else {})
    rest = f"{who}{gap}={gap}{skill}" + (f"{gap}/{gap}{stakes}" if stakes else "")
    forms = usage.forms("+try <who>=<skill>[/<stakes>]")
    assert next(fields for form in forms for fields in form.readings(rest)) == filled
