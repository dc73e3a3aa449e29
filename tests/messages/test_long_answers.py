"""Answers that are long in bytes come in pages, and following the links gives each item once."""

import re

import pytest

from throwdown.engine import PAGE_BYTES
from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path, ["limits.flood=off"]) as stage:
        for name in ("Ada", "Bo"):
            stage.join(name)
        yield stage


def every_page(stage, command):
    pages = []
    while command:
        pages.append(stage.ask("Bo", command))
        command = (more := re.search(r"(?:Next|Earlier|more to search): (.*)", pages[-1])) and more[1]
    return pages


@pytest.mark.parametrize(
    ("first", "write", "length", "count", "read"),
    [
        ("", "+pub {mark} {text}", 7000, 50, "@channel/recall Public=200"),
        ("", "page Bo={mark} {text}", 29_000, 12, "page/recall Ada=200"),
        ("", "@mail Bo=Long/{mark} {text}", 100_000, 4, "@mail 1-4"),
        ("", "@mail Bo={mark}/{text}", 100_000, 32, "@mail/list"),
        ("", "@mail Bo={mark}/{text}", 100_000, 32, "@mail/search word"),
        ("", "+bbpost General/Long={mark} {text}", 100_000, 4, "+bbread General/1-4"),
        ("", "+bbpost General/{mark}={text}", 100_000, 10, "+bbread General"),
        ("+request Long=Hello", "+myjob/add 1={mark} {text}", 19_000, 20, "+myjob 1"),
        ("", "+finger/set Field {number}={mark} {text}", 7900, 20, "+finger Ada"),
    ],
)
def test_long_items_come_in_pages(stage, first, write, length, count, read):
    writer = "Bo" if first else "Ada"
    stage.type(writer, first)
    marks = [f"item{number}x" for number in range(count)]
    for number, mark in enumerate(marks):
        stage.type(writer, write.format(mark=mark, number=number, text="word " * (length // 5)))
    pages = every_page(stage, read)
    assert len(pages) > 1
    assert max(map(len, pages)) < PAGE_BYTES + 5000
    assert sorted(re.findall(r"item\d+x", " ".join(pages))) == sorted(marks)


def test_a_page_that_is_not_there_is_refused(stage):
    stage.type("Bo", "+request Short=Hello")
    assert stage.ask("Bo", "+myjob 1/1+5") == "There is no page 1+5: that list has 1 page."
