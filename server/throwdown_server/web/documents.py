"""What a request is answered with: a filled template, or one of the client's files."""

from datetime import UTC, datetime
from functools import cache
from http import HTTPStatus
from pathlib import Path

import attrs
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from throwdown.engine import Turn, counted, plain
from throwdown.features.accounts import GameSettings
from throwdown_server.host import html

_HERE = Path(__file__).parent
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}

_templates = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "styled": lambda text: Markup(html.draw(text, commands=False)),
    "plain": plain,
    "counted": counted,
    "day": lambda moment: "{0.day} {0:%B %Y}".format(datetime.fromtimestamp(moment, UTC)),
}


@attrs.frozen
class Document:
    body: bytes
    media_type: str = "text/html; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    saved_as: str = ""  # makes it a download
    resume: str = ""  # if `body` is only a part: comes back in the `Fetch` for the next one


def filled(turn: Turn, template: str, **values: object) -> Document:
    return Document(
        _templates.get_template(template).render(values, game=turn.settings(GameSettings)).encode()
    )


def asset(name: str) -> Document | None:
    return _assets().get(name)


@cache
def _assets() -> dict[str, Document]:
    """Read all at once, so that no path from a request ever reaches the disk."""
    files = (file for file in (_HERE / "static").iterdir() if file.suffix in _MEDIA_TYPES)
    return {file.name: Document(file.read_bytes(), _MEDIA_TYPES[file.suffix]) for file in files}
