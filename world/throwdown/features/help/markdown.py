"""Markdown as the game's styled text, and as HTML. Raw HTML in it is always just text."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote

from throwdown.engine import link, plain, scrub, strong, table
from throwdown.libraries import preload

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode as Node

_NO_TOPIC = re.compile(r"(?i)https?://|/(?!/|.*\.md\b)")  # a site, or a page of this one such as /wiki


def new_parser() -> "MarkdownIt":
    preload("markdown_it")
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


_parser = cache(new_parser)


def topic_at(address: str) -> str:
    """The topic that a link such as `scenes.md` leads to, or nothing for a link to the web."""
    if _NO_TOPIC.match(address):
        return ""
    return scrub(unquote(address)).partition("#")[0].rpartition("/")[2].removesuffix(".md")


def as_html(markdown: str, address_of: Callable[[str], str]) -> str:
    """`address_of` gives the URL of a help topic from its name. Links may also go to the web."""
    parser = _parser()
    tokens = parser.parse(markdown)
    for inline in tokens:
        if inline.children:
            inline.children = [new for old in inline.children for new in _linked(old, address_of)]
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


def _linked(token: "Token", address_of: Callable[[str], str]) -> list["Token"]:
    if token.type == "link_open" and not _NO_TOPIC.match(address := str(token.attrs["href"])):
        token.attrs["href"] = address_of(topic_at(address))
    if token.type == "code_inline" and token.content.startswith("help ") and "<" not in token.content:
        href = {"href": address_of(token.content.removeprefix("help "))}
        opening = token.copy(type="link_open", tag="a", nesting=1, attrs=href)
        return [opening, token, token.copy(type="link_close", tag="a", nesting=-1)]
    return [token]


@lru_cache(maxsize=256)
def as_text(markdown: str) -> str:
    return tokens_as_text(_parser().parse(markdown))


def tokens_as_text(tokens: list["Token"]) -> str:
    from markdown_it.tree import SyntaxTreeNode

    return _blocks(SyntaxTreeNode(tokens))


def _blocks(parent: "Node", gap: str = "\n\n") -> str:
    text = ""
    for node in parent.children:
        # A heading or an example sits directly on what explains it.
        text += _block(node) + ("\n" if node.type in ("heading", "fence") else gap)
    return text.rstrip("\n")


def _block(node: "Node") -> str:
    match node.type:
        case "heading":
            return strong(_inline(node))
        case "fence" | "code_block":
            return "\n".join(f"  {strong(line)}" for line in node.content.splitlines())
        case "bullet_list" | "ordered_list":
            first = int(node.attrs.get("start", 1))
            return "\n".join(
                (f"{number}. " if node.type == "ordered_list" else "- ") + _indented(_blocks(item, "\n"))
                for number, item in enumerate(node.children, first)
            )
        case "blockquote":
            return "  " + _indented(_blocks(node))
        case "table":
            rows = [
                [_inline(cell) for cell in row.children] for part in node.children for row in part.children
            ]
            return table(rows[0], rows[1:])
        case _:
            return _inline(node)


def _indented(text: str) -> str:
    return text.replace("\n", "\n  ")


def _inline(node: "Node") -> str:
    inner = "".join(map(_inline, node.children))
    match node.type:
        case "text":
            return node.content
        case "softbreak":
            return " "  # each client wraps prose to its own width
        case "hardbreak":
            return "\n"
        case "strong":
            return strong(inner)
        case "code_inline":
            return _code(node)
        case "link":
            return _link(inner, str(node.attrs["href"]))
        case _:
            return inner


def _code(node: "Node") -> str:
    """Inline code, in quotes wherever a client without colour could not tell it from the prose."""
    code, parent = node.content, node.parent
    runnable = code.partition(" ")[0] in ("help", "news") and "<" not in code
    shown = link(code) if runnable else strong(code)
    alone = parent is not None and len(parent.children) == 1
    return (
        shown
        if alone or '"' in code or (code.startswith(("+", "@", "%")) and " " not in code)
        else f'"{shown}"'
    )


def _link(text: str, address: str) -> str:
    if topic := topic_at(address):
        named = topic.lower() in plain(text).lower()
        return link(plain(text), f"help {topic}") + ("" if named else f" (help {topic})")
    return text if plain(text) == address else f"{text} ({address})"
