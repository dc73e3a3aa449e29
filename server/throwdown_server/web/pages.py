"""The pages that anyone may read. Their turn has no actor, so they see only what the public may."""

from functools import lru_cache
from http import HTTPStatus
from urllib.parse import quote

import attrs
from markupsafe import Markup

from throwdown.engine import Turn
from throwdown.features import scenes
from throwdown.features.help import Topic, as_html, find_topic, public_topics
from throwdown.features.staff import mode_of
from throwdown_server import http
from throwdown_server.web.documents import Document, filled

_LOGS_IN_FRONT, _LOGS_ON_A_PAGE, _ENTRIES_ON_A_PAGE = 3, 25, 300


def front(turn: Turn) -> Document:
    return filled(turn, "front.html", scenes=scenes.shared_scenes(turn, limit=_LOGS_IN_FRONT))


def client(turn: Turn) -> Document:
    return filled(turn, "play.html", registration=mode_of(turn))


def missing(turn: Turn) -> Document:
    return attrs.evolve(filled(turn, "missing.html"), status=HTTPStatus.NOT_FOUND)


def help_index(turn: Turn) -> Document:
    sections: dict[str, list[Topic]] = {}
    for topic in public_topics(turn):
        sections.setdefault(topic.section, []).append(topic)
    return filled(turn, "help.html", sections=sections, address=_address)


def help_topic(turn: Turn, name: str) -> Document | None:
    topic = find_topic(turn, name)
    return filled(turn, "topic.html", topic=topic, body=_drawn(topic.markdown)) if topic else None


def _address(topic: str) -> str:
    return f"/help/{quote(topic, safe='@+')}"


@lru_cache(maxsize=256)
def _drawn(markdown: str) -> Markup:
    return Markup(as_html(markdown, _address))


def logs(turn: Turn, page: int) -> Document | None:
    size = _LOGS_ON_A_PAGE
    found = scenes.shared_scenes(turn, limit=size + 1, skip=(page - 1) * size) if page else []
    if not found and page != 1:
        return None
    return filled(turn, "logs.html", scenes=found[:size], page=page, more=len(found) > size)


def log(turn: Turn, number: int, page: int) -> Document | None:
    size, scene = _ENTRIES_ON_A_PAGE, scenes.shared_scene(turn, number)
    found = scenes.shared_log(turn, number, limit=size + 1, skip=(page - 1) * size) if page else []
    if scene is None or (not found and page != 1):
        return None
    return filled(turn, "log.html", scene=scene, entries=found[:size], page=page, more=len(found) > size)


def download(turn: Turn, number: int) -> Document | None:
    if (scene := scenes.shared_scene(turn, number)) is None:
        return None
    text = "".join(scenes.plain_log(turn, scene))
    return Document(text.encode(), http.PLAIN_TEXT, saved_as=f"scene-{number}.txt")
