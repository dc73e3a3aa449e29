"""The pages that anyone may read. Their turn has no actor, so they see only what the public may."""

from http import HTTPStatus

import attrs

from throwdown.engine import Turn
from throwdown_server.web.documents import Document, filled


def front(turn: Turn) -> Document:
    return filled(turn, "front.html")


def client(turn: Turn) -> Document:
    return filled(turn, "play.html")


def missing(turn: Turn) -> Document:
    return attrs.evolve(filled(turn, "missing.html"), status=HTTPStatus.NOT_FOUND)
