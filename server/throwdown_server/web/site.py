"""From a request to its response."""

import hashlib
import logging
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote

from throwdown.engine import Turn
from throwdown_server import http
from throwdown_server.web import pages
from throwdown_server.web.documents import Document, asset
from throwdown_server.wire import Fetch, Response

log = logging.getLogger("throwdown")


def respond(turn: Turn, fetch: Fetch) -> Response:
    document = _document(turn, fetch)
    status, headers = document.status, {"Content-Type": document.media_type}
    if document.saved_as:
        headers["Content-Disposition"] = f'attachment; filename="{document.saved_as}"'
    if status is HTTPStatus.METHOD_NOT_ALLOWED:
        headers["Allow"] = "GET, HEAD"
    if not (document.resume or fetch.resume):
        version = f'"{hashlib.blake2b(document.body, digest_size=12).hexdigest()}"'
        headers |= {"ETag": version, "Content-Length": str(len(document.body))}
        if status is HTTPStatus.OK and version in fetch.headers.get("if-none-match", ""):
            status = HTTPStatus.NOT_MODIFIED
    body = b"" if status is HTTPStatus.NOT_MODIFIED or fetch.method == "HEAD" else document.body
    return Response(fetch.connection, status.value, list(headers.items()), body, document.resume)


def _document(turn: Turn, fetch: Fetch) -> Document:
    if fetch.method == "POST":
        return Document(b"This page can only be read.\n", http.PLAIN_TEXT, HTTPStatus.METHOD_NOT_ALLOWED)
    path, _, query = fetch.target.partition("?")
    try:
        parts = [unquote(part) for part in path.split("/") if part]
        return _find(turn, parts, dict(parse_qsl(query)), fetch.resume) or pages.missing(turn)
    except Exception:
        log.exception("Could not make the page %r", path[:200])
        return Document(b"Something went wrong.\n", http.PLAIN_TEXT, HTTPStatus.INTERNAL_SERVER_ERROR)


def _find(turn: Turn, path: list[str], query: dict[str, str], resume: str) -> Document | None:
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
            return pages.download(turn, _number(name.removesuffix(".txt")), resume)
        case ["logs", number]:
            return pages.log(
                turn, _number(number), _number(query.get("page", "1")), _number(query.get("skip", "0"))
            )
        case ["static", name]:
            return asset(name)
    return None


def _number(text: str) -> int:
    """0, which numbers no scene and no page, for anything else."""
    return int(text) if text.isdecimal() and len(text) < 10 else 0
