"""A page's Markdown as styled text and as HTML. Raw HTML is only text; links go to the web or the wiki."""

import math
import re
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from throwdown.engine import Refused, check_length, link, scrub
from throwdown.features.help import new_parser, tokens_as_text, topic_at

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

LONGEST_PAGE, _MOST_WORDS = 30_000, 6_000

# The parser's work is counted, in steps of some microseconds, so that no page is slow to draw.
_MOST_STEPS = 2_500
_LINK_STEPS, _BLOCK_STEPS, _ADDRESS_BYTES = 4, 2, 10
_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]{1,120})(?:\|([^\[\]\n]{1,200}))?\]\]")
_ADDRESS = re.compile(r"(?=(\]\(\s*(?:<[^<>\n]*|\S*)|<[a-zA-Z][^\s<>]*))")
_DELIMITERS = re.compile(r"[*_]+")
_TABLE_RULE = re.compile(r"[ \t>:|-]+")


class _TooComplex(Exception):
    pass


def _spend(env: Any, steps: float) -> None:
    env["steps"] -= steps
    if env["steps"] < 0:
        raise _TooComplex


def _count_inline(state: "StateInline", _silent: bool) -> bool:
    run = _DELIMITERS.match(state.src, state.pos)
    _spend(state.env, len(run[0]) if run else _LINK_STEPS if state.src[state.pos] in "[<" else 1)
    return False


def _count_block(state: "StateBlock", _start: int, _end: int, _silent: bool) -> bool:
    _spend(state.env, _BLOCK_STEPS)
    return False


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    if silent or state.linkLevel or not (found := _WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    token = state.push("wiki_link", "", 0)
    token.info, token.content = found[1].strip(), (found[2] or found[1]).strip()
    state.pos = found.end()
    return True


@cache
def _parser(*, by_players: bool) -> "MarkdownIt":
    parser = new_parser()
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("text", "count", _count_inline)
    parser.block.ruler.before("table", "count", _count_block, {"alt": ["paragraph", "blockquote", "list"]})
    return parser.disable("reference") if by_players else parser


def _steps_in_advance(text: str) -> Iterator[float]:
    """For what the parser does without calling a rule: lines, addresses, and the cells of tables."""
    yield from (len(found[1].encode()) / _ADDRESS_BYTES for found in _ADDRESS.finditer(text))
    columns = 0
    for line in text.split("\n"):
        if _TABLE_RULE.fullmatch(line) or not line.strip():
            columns = max(columns, line.count("|")) if line.strip() else 0
        yield 1 + (columns * _BLOCK_STEPS if columns else 0)


def _parse(text: str, *, by_players: bool = True) -> list["Token"]:
    env = {"steps": _MOST_STEPS if by_players else math.inf}
    for steps in _steps_in_advance(text):
        _spend(env, steps)
    return _parser(by_players=by_players).parse(text, env)


def check_size(text: str) -> None:
    check_length(len(text), LONGEST_PAGE, "a wiki page")
    if (words := len(text.split())) > _MOST_WORDS:
        raise Refused(f"That is {words:,} words, and the limit for a wiki page is {_MOST_WORDS:,}.")


def check_page(text: str) -> None:
    check_size(text)
    try:
        _parse(text)
    except _TooComplex:
        raise Refused(
            "That has too many lines, links, table cells and other marks for one page. Split it into two."
        ) from None


def _prepared(
    text: str, by_players: bool, linked: Callable[["Token"], list["Token"]]
) -> list["Token"] | None:
    """None if it is too complex, which taking words out of a page could make it."""
    try:
        tokens = _parse(text, by_players=by_players)
    except _TooComplex:
        return None
    for block in tokens:
        if block.children:
            block.children = [new for old in _cleaned(block.children, by_players) for new in linked(old)]
    return tokens


def _cleaned(tokens: list["Token"], by_players: bool) -> Iterator["Token"]:
    """Every link that is not to the web becomes a wiki link."""
    inner: Token | None = None
    for token in tokens:
        token.content = scrub(token.content)  # an entity or a link's escapes can spell a control character
        if token.type == "link_open" and (title := topic_at(str(token.attrs["href"]))):
            inner = token.copy(type="wiki_link", nesting=0, info=title, attrs={})
        elif inner and token.type == "link_close":
            yield inner
            inner = None
        elif inner:
            inner.content += token.content
        elif token.type == "softbreak" and by_players:  # they do not wrap their lines by hand
            yield token.copy(type="hardbreak")
        else:
            yield token


def page_text(markdown: str, exists: Callable[[str], bool], *, by_players: bool = True) -> str:
    def linked(token: "Token") -> list["Token"]:
        if token.type == "wiki_link":
            label = token.content + ("" if token.content == token.info else f" ({token.info})")
            shown = f"[{link(label, f'+wiki {token.info}')}]" if exists(token.info) else f"[{label}?]"
            token.type, token.content = "text", shown
        return [token]

    tokens = _prepared(markdown, by_players, linked)
    return markdown if tokens is None else tokens_as_text(tokens)


def wiki_path(name: str) -> str:
    return f"/wiki/{quote(name, safe='')}"


def page_html(markdown: str, exists: Callable[[str], bool], *, by_players: bool = True) -> str:
    def linked(token: "Token") -> list["Token"]:
        if token.type == "link_open":
            web = str(token.attrs["href"]).lower().startswith(("http://", "https://"))
            token.attrs = {"href": token.attrs["href"], "rel": "nofollow ugc noopener"} if web else {}
        if token.type == "wiki_link":
            missing = "" if exists(token.info) else ' class="missing" title="There is no such page yet"'
            token.content = f'<a href="{wiki_path(token.info)}"{missing}>{escape(token.content)}</a>'
            token.type = "html_inline"
        return [token]

    if (tokens := _prepared(markdown, by_players, linked)) is None:
        return f"<pre>{escape(markdown)}</pre>"
    for token in tokens:
        if token.tag == "h1":  # the page's title is the only first-level heading
            token.tag = "h2"
        if alignment := token.attrs.pop("style", ""):  # the site forbids inline styles
            token.attrs["class"] = str(alignment).rpartition(":")[2]
    parser = _parser(by_players=by_players)
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html
