"""The public pages: what they show, and what they keep back."""

import re
from html import unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown.engine import heading, link, parse_markup, plain, table
from throwdown.engine.markup import scrub
from throwdown.features.conflict.records import rules_line
from throwdown.testing import Stage
from throwdown_server import wire
from throwdown_server.host.html import draw


class Site(Stage):
    def fetch(self, path, **fields):
        self.deliver(wire.Fetch(10**6, path, **fields))
        return self.responses.pop()

    def get(self, path):
        """The status and the whole body."""
        parts = [self.fetch(path)]
        while parts[-1].resume:
            parts.append(self.fetch(path, resume=parts[-1].resume))
        return parts[-1].status, b"".join(part.body for part in parts).decode()


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as site:
        for name in ("Ada", "Bo"):
            site.join(name)
        site.type("Ada", "+scene/start The heist")
        site.type("Ada", ":cracks the safe.")
        site.type("Bo", "ooc an aside")
        site.type("Bo", ":keeps watch.")
        yield site


def share(site):
    for name, line in [("Ada", "+scene/end"), ("Ada", "+scene/share"), ("Bo", "+scene/share")]:
        site.type(name, line)


def test_a_log_is_public_exactly_while_everyone_shares_it(site):
    def public():
        listed = ["The heist" in site.get(path)[1] for path in ("/", "/logs")]
        return {*listed, *(site.get(path) != site.get("/logs/99") for path in ("/logs/1", "/logs/1.txt"))}

    for name, line, shared in [
        ("Ada", "+scene/end", False),
        ("Ada", "+scene/share", False),
        ("Bo", "+scene/share", True),
        ("Ada", "+scene/unshare", False),
    ]:
        site.type(name, line)
        assert public() == {shared}, line


def test_a_long_log_is_paged_and_its_download_is_whole(site):
    for number in range(400):
        site.type("Ada", f":counts {number}.")
    share(site)
    pages = [site.get(f"/logs/1?page={page}")[1] for page in (1, 2)]
    for text in ("".join(pages), site.get("/logs/1.txt")[1]):
        assert re.findall(r"counts (\d+)", text) == list(map(str, range(400)))
        assert "keeps watch" in text and "an aside" not in text
    assert ['rel="next"' in page for page in pages] == [True, False]
    for path in ["1?page=3", "1?page=0", "1?page=x", "1?page=" + "9" * 30, "-1", "%C2%B2", "?page=2", ".txt"]:
        assert site.get(f"/logs/{path}")[0] == 404


def test_heavy_entries_are_paged_by_size_and_none_is_skipped(site):
    for number in range(12):
        site.type("Ada", f":counts {number}. " + "word " * 8000)
    share(site)
    query, pages = "", []
    while query is not None:
        pages.append(site.get(f"/logs/1{query}")[1])
        query = unescape(found[1]) if (found := re.search(r'rel="next" href="(.*?)"', pages[-1])) else None
    assert max(map(len, pages)) < 210_000
    assert re.findall(r"counts (\d+)", "".join(pages)) == list(map(str, range(12)))


def test_a_download_comes_in_parts_through_a_restart_until_it_is_unshared(site):
    for number in range(4):
        site.type("Ada", f":counts {number}. " + "word " * 8000)
    share(site)
    assert site.fetch("/logs/1.txt", method="HEAD").body == b""
    part = site.fetch("/logs/1.txt", resume=site.fetch("/logs/1.txt").resume)
    site.restart()
    part = site.fetch("/logs/1.txt", resume=part.resume)
    assert re.findall(rb"counts (\d)", part.body) == [b"1"]
    site.type("Bo", "+scene/unshare")
    assert site.fetch("/logs/1.txt", resume=part.resume).status == 404


def test_addresses_take_turns_at_pages(site):
    crowd = [wire.Fetch(10**6 + number, "/", address=f"2001:db8::{number}") for number in range(20)]
    site.deliver(*crowd, wire.Fetch(999, "/", address="192.0.2.1"))
    assert site.responses[1].connection == 999


def test_every_link_leads_somewhere_and_nothing_is_for_staff(site):
    share(site)
    seen, waiting = set(), {"/"}
    while waiting:
        seen.add(path := waiting.pop())
        status, body = site.get(path)
        assert status == 200, path
        assert "Needs the " not in body, path
        waiting |= set(map(unescape, re.findall(r'(?:href|src)="(/[^"]*)"', body))) - seen
    assert {"/play", "/help/newbie", "/help/pose", "/logs/1.txt"} <= seen
    assert site.get("/help/@ban")[0] == 404


class Reading(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


PIECES = [
    *"<>\"'&= /a\n",
    "<script>",
    "&lt;",
    "%xr",
    "%x<#ff8800>",
    "[ansi(h,",
    ")]",
    "http://",
    "javascript:",
]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_players_text_stays_text_in_every_kind_of_span(typed):
    text = parse_markup(scrub(typed))
    for styled in (text, link(text), heading(text), rules_line(1, text), table(["a"], [[text]])):
        reading = Reading(draw(styled))
        assert "".join(reading.text.split()) == "".join(plain(styled).split())
        for tag, attributes in reading.tags:
            assert tag in {"span", "a", "button", "h2", "table", "thead", "tbody", "tr", "th", "td"}
            assert attributes.keys() <= {"class", "data-rgb", "data-command", "href", "target", "rel"}
            assert attributes.get("href", "http://").startswith("http://")


@pytest.mark.parametrize("around", ["{}", "{}.", "(see {})", "({}), and"])
@pytest.mark.parametrize("url", ["https://a.example/Mars_(god)", "http://a.example/(x)/y", "http://[::1]"])
def test_a_link_keeps_its_own_brackets(around, url):
    assert [attributes["href"] for _, attributes in Reading(draw(around.format(url))).tags] == [url]


def test_a_link_ends_before_the_punctuation_around_it():
    tags = Reading(draw('See (https://a.example/x?a=1&b=2), "HTTP://b.example". ftp://c.example')).tags
    assert [attributes["href"] for _, attributes in tags] == [
        "https://a.example/x?a=1&b=2",
        "HTTP://b.example",
    ]
