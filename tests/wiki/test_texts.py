"""Merging, credit for words, and drawing Markdown."""

import random
import re

import pytest

from throwdown.engine import Refused
from throwdown.features.wiki.credits import Credit, credited
from throwdown.features.wiki.markdown import check_page, page_html, page_text
from throwdown.features.wiki.merge import merged


@pytest.mark.parametrize("seed", range(100))
def test_a_merge_keeps_every_change_of_both_or_is_refused(seed):
    chance = random.Random(seed)
    base = [f"Sentence {n}." for n in range(chance.randint(1, 8))]

    def edit(name):
        kept = list(base)
        for n in range(chance.randint(1, 2)):
            at = chance.randint(0, len(kept))
            kept[at : at + chance.randint(0, 1)] = [f"{name} {n}."] * chance.randint(0, 1)
        return kept

    first, second, gap = edit("First"), edit("Second"), chance.choice((" ", "\n", "\n\n"))
    if (both := merged(*map(gap.join, (base, first, second)))) is not None:
        wanted = {*first, *second} - {one for one in base if one not in first or one not in second}
        assert sorted(re.split(r"(?<=\.)\s+", both.strip()) if wanted else []) == sorted(wanted)
    assert merged(gap.join(base), gap.join(base), gap.join(first)) == gap.join(first)


def test_words_keep_their_author_through_moves_and_corrections():
    text = credited("The old deck has only tree doors and no light.\nAda wrote this line too.", Credit(1, 1))
    text = credited(
        "Ada wrote this line too.\nThe old deck has only three doors and no light.\nMine.", Credit(2, 2), text
    )
    assert text.without(lambda one: one.author == 1).text == "three\nMine."
    assert "old deck has only doors" in text.without(lambda one: one.author == 2).text


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script> <img src=x onerror=y>",
        "[a](javascript:alert(1)) [b](JaVa&#83;cript:x) <javascript:x> [c](data:text/html,x) [d](//x.test)",
        '![a](https://example.org/a.png) [b](https://example.org "x\\" onclick=\\"y")',
        '[["><script>|<b>]] [[javascript:x]] [x]() [[a]](javascript:x)',
        '&#x202e; &#13; <https://example.org/%01%1b> [a](%01b)\n```"><script>\nx\n```',
    ],
)
def test_no_markup_of_a_players_reaches_a_page(markdown):
    html = page_html(markdown, lambda _: True)
    assert set(re.findall(r"<(\w+)", html)) <= {"p", "a", "br", "pre", "code"}
    assert all(one.startswith(("/wiki/", "https://")) for one in re.findall(r'href="(.*?)"', html))
    assert not re.search(r'[\x00-\x09\x0b-\x1f\u202e]|" on', html)
    assert not re.search(r"[\x1b\r\u202e]", page_text(markdown, lambda _: True))


SLOW = [
    "[" * 9000,
    "*a" * 9000,
    "> " * 20 + "a\n" * 5000,
    "[a](" * 900 + "x" * 9000,
    "|a" * 200 + "\n" + "|-" * 200 + "\na" * 300,
]


@pytest.mark.parametrize("markdown", [*SLOW, "a " * 7000, "a" * 31000], ids=range(len(SLOW) + 2))
def test_a_page_that_would_be_slow_to_draw_is_refused(markdown):
    with pytest.raises(Refused, match=r"too many|limit"):
        check_page(markdown)


def test_a_long_ordinary_page_is_taken():
    paragraph = (
        "The **old** deck, which nobody has swept for years, lies under [[Ring]]. " + "So it goes on. " * 20
    )
    check_page(f"## Part\n\n{paragraph}\n\n- one\n\n" * 60)
    check_page("- a list item\n" * 240)
    check_page("[[A page]] " * 400)
