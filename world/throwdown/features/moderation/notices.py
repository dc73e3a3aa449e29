"""Telling an author that a text of theirs was taken down, at once or at their next login."""

import attrs

from throwdown.engine import KeyedTable, Turn, lines
from throwdown.features.accounts import LoggedIn

_MOST_WAITING = 20  # for one character; @audit/me has them all


@attrs.frozen
class TakedownNotices:
    texts: tuple[str, ...]


WAITING = KeyedTable("core.takedown_notices", TakedownNotices)


def tell_author(turn: Turn, author: int, notice: str) -> None:
    if author in turn.presence.online:
        turn.notify(author, notice)
    else:
        earlier = WAITING.get(turn, author) or TakedownNotices(())
        WAITING.put(turn, author, TakedownNotices((*earlier.texts, notice)[-_MOST_WAITING:]))


def deliver(turn: Turn, event: LoggedIn) -> None:
    if waiting := WAITING.get(turn, event.character.id):
        WAITING.delete(turn, event.character.id)
        turn.tell(lines(*waiting.texts))
