"""The help, as pages of the portal."""

from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import quote

from throwdown.engine import Turn
from throwdown.features.help.help_news import find_topic, public_topics
from throwdown.features.help.markdown import as_html
from throwdown.features.help.search import passage, search
from throwdown.features.help.topics import Topic
from throwdown.features.search import SearchHit


def index(turn: Turn) -> dict[str, object]:
    sections: dict[str, list[Topic]] = {}
    for topic in public_topics(turn):
        sections.setdefault(topic.section, []).append(topic)
    return {"sections": sections, "topic_address": _address}


def topic_page(turn: Turn, name: str) -> dict[str, object] | None:
    topic = find_topic(turn, name)
    return {"topic": topic, "body": _drawn(topic.markdown)} if topic else None


def search_hits(turn: Turn, words: str) -> Iterator[SearchHit]:
    for topic in search(public_topics(turn), words):
        yield SearchHit(topic.title, passage(topic, words), _address(topic.name), f"help {topic.name}")


def _address(topic: str) -> str:
    return f"/help/{quote(topic, safe='@+')}"


@lru_cache(maxsize=256)
def _drawn(markdown: str) -> str:
    return as_html(markdown, _address)
