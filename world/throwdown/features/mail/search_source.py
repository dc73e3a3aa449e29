"""A character's own mail in the one search."""

from throwdown.engine import HistoryRow, Turn
from throwdown.features.mail.mailbox import RECEIVED, SENT
from throwdown.features.messaging import Letter, may_see
from throwdown.features.search import SearchHit, SearchSource


def _own(turn: Turn, skip: int, _limit: int) -> list[int]:
    return [] if turn.actor is None or skip else [turn.me.id]


def _received(turn: Turn, row: HistoryRow[Letter]) -> SearchHit | None:
    one = row.entry
    return (
        SearchHit(one.title, one.text, f"/mail/{one.number}", f"@mail {one.number}")
        if may_see(turn, one)
        else None
    )


def _sent(_: Turn, row: HistoryRow[Letter]) -> SearchHit:
    one = row.entry
    return SearchHit(one.title, one.text, f"/mail/sent/{one.number}", f"@mail/review {one.number}")


MAIL_SEARCHES = (
    SearchSource("mail", history=RECEIVED, keys=_own, hit=_received),
    SearchSource("mail", history=SENT, keys=_own, hit=_sent),
)
