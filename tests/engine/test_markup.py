"""Colour codes as other servers write them, edits, and fields from a form."""

import pytest

from throwdown.engine import Refused, edited, parse_markup, plain, prose, spans
from throwdown.engine.text import coloured, tag
from throwdown_server.host import html, terminal
from throwdown_server.host.style import Style


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("[ansi(c,a[ansi(+orange,b)]c)]", [("c", "a"), ("#ffa500", "b"), ("c", "c")]),
        ("[ansi(c,a[add(1,2)]c)]d", [("c", "a[add(1,2)]c"), ("", "d")]),
        ("[ansi(c,a[ansi(+nosuch,b)]c)]", [("c", "abc")]),
        ("%x202a%X<0 0 255>b", [("#ff5f00", "a"), ("#ff5f00/#0000ff", "b")]),
        ("[ansi(u+lightsalmon/#a020f0, x)]", [("u#ffa07a/#a020f0", " x")]),
        ("[ansi(y /+green B <#ffffff>,x)]", [("#ffffffB", "x")]),
        ("[ansi(hrB,a[ansi(HdD,b)])]", [("hrB", "a"), ("", "b")]),
        (
            "[ansi(+xterm232,a)][ansi(9,b)][ansi(+Grey50,c)]",
            [("#080808", "a"), ("#ff0000", "b"), ("#7f7f7f", "c")],
        ),
        ("[ansi(r,one,g,two)]", [("r", "one"), ("g", "two")]),
        ("[ansi(r,Well, my, 1,000,000)]", [("r", "Well, my, 1,000,000")]),
        (r"a[space(3)]b\, 50% [ansi(r,open", [("", r"a   b\, 50% [ansi(r,open")]),
    ],
)
def test_colour_forms(typed, wanted):
    assert [(span.argument, span.content) for span in spans(parse_markup(typed))] == wanted


def test_each_client_is_drawn_the_nearest_colour():
    text = parse_markup("%x202%X240a")
    assert terminal.draw(text, Style(colours=256)) == "\x1b[38;5;202;48;5;240ma\x1b[0m"
    assert html.draw(text) == '<span class="ink" data-rgb="#ff5f00" data-wash="#585858">a</span>'


def test_too_many_colours_are_refused_and_old_ones_are_drawn_plain():
    assert plain(prose(None, "%xra%xgb" * 1000)) == "ab" * 1000
    with pytest.raises(Refused, match="limit for one text is 2,000"):
        prose(None, "%xra%xgb" * 1001)
    stored = parse_markup("%xra%xgb" * 3000)
    assert terminal.draw(stored, Style()) == html.draw(stored) == "ab" * 3000


def test_an_edit_neither_nests_colours_nor_reaches_into_a_mark():
    text = f"{coloured('r', 'a Wizard b')} {tag('[GM Wizard]')}"
    assert edited(text, "Wizard", coloured("g", "Bo"), where="it", which="only") == (
        f"{coloured('r', 'a ')}{coloured('g', 'Bo')}{coloured('r', ' b')} {tag('[GM Wizard]')}"
    )


@pytest.mark.parametrize(
    ("old", "new", "which", "why"),
    [
        ("b", "", "all", "is not in it"),
        ("a", "", "only", "3000 times"),
        ("a", "x" * 100, "all", "limit"),
        ("a", coloured("r", "x"), "all", "limit"),
    ],
)
def test_an_edit_is_refused(old, new, which, why):
    with pytest.raises(Refused, match=why):
        edited("a " * 3000, old, new, where="it", which=which)
