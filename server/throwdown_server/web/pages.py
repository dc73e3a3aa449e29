"""The pages that anyone may read. Their turn has no actor, so they see only what the public may."""

from collections.abc import Iterable
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import quote

import attrs
from markupsafe import Markup
from msgspec.structs import replace

from throwdown.engine import HistoryRow, Turn, plain
from throwdown.engine.text import OPEN
from throwdown.features import scenes
from throwdown.features.accounts import guest_refusal
from throwdown.features.help import Topic, as_html, find_topic, public_topics
from throwdown.features.staff import mode_of
from throwdown_server import http
from throwdown_server.web.documents import Document, filled

_LOGS_IN_FRONT, _LOGS_ON_A_PAGE, _ENTRIES_ON_A_PAGE = 3, 25, 300
# What one request may cost, in the units of `_cost`: a few milliseconds. Colours and links are the slow part.
_MOST_COST, _COST_OF_MARKUP = 200_000, 150
_DOWNLOAD_PART = 48_000

_LogRow = HistoryRow[scenes.LogEntry]


def front(turn: Turn) -> Document:
    return filled(turn, "front.html", scenes=scenes.shared_scenes(turn, limit=_LOGS_IN_FRONT))


def client(turn: Turn) -> Document:
    return filled(turn, "play.html", registration=mode_of(turn), guests=not guest_refusal(turn))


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


def log(turn: Turn, number: int, page: int, skip: int) -> Document | None:
    """A page is a fixed run of entries. Where they are too much for one request, `skip` continues it."""
    scene = scenes.shared_scene(turn, number)
    if scene is None or not page or skip >= _ENTRIES_ON_A_PAGE:
        return None
    rows = scenes.log_rows(turn, scene, skip=(page - 1) * _ENTRIES_ON_A_PAGE + skip)
    shown, more = _first_part(rows, _ENTRIES_ON_A_PAGE - skip, _MOST_COST)
    if not shown and (page, skip) != (1, 0):
        return None
    entries = [row.entry if _cost(row.entry) < 2 * _MOST_COST else _unstyled(row.entry) for row in shown]
    continues_at = (skip + len(shown)) % _ENTRIES_ON_A_PAGE
    return filled(
        turn,
        "log.html",
        scene=scene,
        entries=entries,
        page=page,
        more=more,
        skip=skip,
        continues_at=continues_at,
    )


def download(turn: Turn, number: int, resume: str) -> Document | None:
    """The heading, and then a part for each request. Each checks afresh that the log is shared."""
    if (scene := scenes.shared_scene(turn, number)) is None:
        return None
    if resume:
        rows, more = _first_part(
            scenes.log_rows(turn, scene, after=int(resume)), _ENTRIES_ON_A_PAGE, _DOWNLOAD_PART
        )
        text = "".join(scenes.plain_entry(row.entry) for row in rows)
        resume = str(rows[-1].id) if more else ""
    else:
        text, resume = next(scenes.plain_log(turn, scene)), "0"
    return Document(text.encode(), http.PLAIN_TEXT, saved_as=f"scene-{number}.txt", resume=resume)


def _first_part(rows: Iterable[_LogRow], most_rows: int, most_cost: int) -> tuple[list[_LogRow], bool]:
    """As many rows as fit, but at least one; and whether more follow."""
    part: list[_LogRow] = []
    cost = 0
    for row in rows:
        cost += max(_cost(row.entry), row.size)  # an entry that is left out must still be read
        if part and (len(part) == most_rows or cost > most_cost):
            return part, True
        part.append(row)
    return part, False


def _cost(entry: scenes.LogEntry) -> int:
    return len(entry.text) + _COST_OF_MARKUP * (entry.text.count(OPEN) + entry.text.count("://"))


def _unstyled(entry: scenes.LogEntry) -> scenes.LogEntry:
    """For an entry with thousands of colours, which would be too slow to draw even alone."""
    return replace(entry, text=plain(entry.text))
