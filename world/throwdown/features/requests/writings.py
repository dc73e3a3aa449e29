"""Requests in exports and erasures. A report by someone else keeps the server's copy of what was said."""

import attrs

from throwdown.engine import History, HistoryRow, Turn
from throwdown.features.leaving import (
    ERASED,
    NAMELESS,
    AccountErased,
    Author,
    Writings,
    dated_text,
    listed_in,
    no_keys,
    under_keys,
)
from throwdown.features.requests.tickets import (
    CLOSED,
    ENTRIES,
    LISTINGS,
    SERVER,
    TICKETS_BY_AUTHOR,
    Ticket,
    TicketEntry,
    close_request,
    find_ticket,
)


def _wrote(ticket: Ticket, entry: TicketEntry) -> int | None:
    """An entry from 0.1.0 has only its writer's name."""
    return entry.author or (ticket.author if entry.by == ticket.author_name else None)


def _text(turn: Turn, row: HistoryRow[TicketEntry], character: int) -> str:
    ticket = find_ticket(turn, int(row.key))
    if ticket is None or row.entry.private or _wrote(ticket, row.entry) != character:
        return ""
    return dated_text(row.entry.when, f"Request {ticket.id}: {ticket.title}", row.entry.text)


def _readable(turn: Turn, row: HistoryRow[TicketEntry]) -> bool:
    ticket = find_ticket(turn, int(row.key))
    return ticket is not None and ticket.open_to(turn.me)


def _erase_entry(turn: Turn, _: History[TicketEntry], row: HistoryRow[TicketEntry], author: Author) -> None:
    if (ticket := find_ticket(turn, int(row.key))) is None:
        return
    attached = row.entry.by == SERVER and ticket.author in author.characters
    if attached or _wrote(ticket, row.entry) in author.characters:
        turn.histories.replace(ENTRIES, row.id, attrs.evolve(row.entry, by=NAMELESS, text=ERASED))


def _erase_title(turn: Turn, history: History[Ticket], row: HistoryRow[Ticket], author: Author) -> None:
    """The name stays, since entries from 0.1.0 are known by it."""
    if row.entry.author in author.characters:
        turn.histories.replace(history, row.id, attrs.evolve(row.entry, title=ERASED))


def close_theirs(turn: Turn, event: AccountErased) -> None:
    for character in sorted(event.author.characters):
        for ticket in turn.where(TICKETS_BY_AUTHOR, character):
            close_request(turn, ticket.id)


_open = under_keys(lambda turn, character: (one.id for one in turn.where(TICKETS_BY_AUTHOR, character)))
_closed = listed_in(LISTINGS, lambda ticket: ticket.id)

OWN_REQUESTS = (
    Writings("Open requests", ENTRIES, _text, _open, _erase_entry, _readable),
    Writings("Closed requests", ENTRIES, _text, _closed, None, _readable),
    Writings("Requests", CLOSED, keys=no_keys, erase=_erase_title),
    Writings("Requests", LISTINGS, keys=no_keys, erase=_erase_title),
)
