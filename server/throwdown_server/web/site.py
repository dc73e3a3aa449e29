"""From a request's path to a whole HTTP response."""

import hashlib
import logging
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote

from throwdown.engine import Turn
from throwdown_server import http
from throwdown_server.web import pages
from throwdown_server.web.documents import Document, asset
from throwdown_server.wire import Fetch

log = logging.getLogger("throwdown")


def respond(turn: Turn, fetch: Fetch) -> bytes:
    path, _, query = fetch.target.partition("?")
    try:
        parts = [unquote(part) for part in path.split("/") if part]
        document = _find(turn, parts, dict(parse_qsl(query))) or pages.missing(turn)
    except Exception:
        log.exception("Could not make the page %r", path[:200])
        document = Document(b"Something went wrong.\n", http.PLAIN_TEXT, HTTPStatus.INTERNAL_SERVER_ERROR)
    version = f'"{hashlib.blake2b(document.body, digest_size=12).hexdigest()}"'
    headers = {"Content-Type": document.media_type, "ETag": version}
    if document.saved_as:
        headers["Content-Disposition"] = f'attachment; filename="{document.saved_as}"'
    unchanged = document.status is HTTPStatus.OK and version in fetch.headers.get("if-none-match", "")
    head = http.head(HTTPStatus.NOT_MODIFIED if unchanged else document.status, len(document.body), headers)
    return head if unchanged or fetch.method == "HEAD" else head + document.body


def _find(turn: Turn, path: list[str], query: dict[str, str]) -> Document | None:
    match path:
        case []:
            return pages.front(turn)
        case ["play"]:
            return pages.client(turn)
        case ["help"]:
            return pages.help_index(turn)
        case ["help", *name]:
            return pages.help_topic(turn, "/".join(name))
        case ["logs"]:
            return pages.logs(turn, _number(query.get("page", "1")))
        case ["logs", name] if name.endswith(".txt"):
            return pages.download(turn, _number(name.removesuffix(".txt")))
        case ["logs", number]:
            return pages.log(turn, _number(number), _number(query.get("page", "1")))
        case ["static", name]:
            return asset(name)
    return None


def _number(text: str) -> int:
    """0, which numbers no scene and no page, for anything else."""
    return int(text) if text.isdecimal() and len(text) < 10 else 0
