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
    def get(self, path):
        """The status and the body."""
        self.links["Reader"] = wire.Resumed(wire.Opened(10**6, "", wire.Negotiation(web=True)), b"")
        self.deliver(wire.Fetch(10**6, path))
        head, _, body = self.received.pop("Reader").decode().partition("\r\n\r\n")
        return int(head.split()[1]), body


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
