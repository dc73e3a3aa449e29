"""Requests as players and staff read them."""

from collections.abc import Sequence

from throwdown.engine import (
    Character,
    Key,
    Page,
    PagePosition,
    Turn,
    brief,
    heading,
    lines,
    link,
    local_time,
    row_size,
    strong,
    table,
)
from throwdown.features.requests.tickets import ENTRIES, LISTINGS, NOTES, Ticket, TicketEntry

_ENTRIES_ON_A_PAGE = 15


def entries_on(
    turn: Turn, ticket: Ticket, page: PagePosition, *, staff: bool
) -> tuple[list[TicketEntry], Page]:
    total, hidden = (
        turn.histories.count(ENTRIES, ticket.id),
        set(() if staff else NOTES.get(turn, ticket.id) or ()),
    )
    ids = [
        one
        for one in turn.histories.ids(ENTRIES, ticket.id, limit=total, oldest_first=True)
        if one not in hidden
    ]
    shown = Page(page, len(ids), f"{_reader(staff)} {ticket.id}/{{}}", _ENTRIES_ON_A_PAGE)
    rows = shown.take(filter(None, (turn.histories.get(ENTRIES, one) for one in ids[shown.skip :])), row_size)
    return [row.entry for row in rows if staff or not row.entry.private], shown


def thread(turn: Turn, ticket: Ticket, page: PagePosition, *, staff: bool) -> str:
    entries, shown = entries_on(turn, ticket, page, staff=staff)
    return lines(
        heading(f"Request {ticket.id}: {ticket.title}"),
        f"From: {ticket.author_name}. Kind: {ticket.category}. Status: {status(turn, ticket)}.",
        *(_entry(turn, entry) for entry in entries),
        shown.footer,
    )


def listing(turn: Turn, tickets: Sequence[Ticket], page: Page, *, staff: bool) -> str:
    rows = (
        (
            link(str(ticket.id), f"{_reader(staff)} {ticket.id}"),
            ticket.category,
            ticket.author_name,
            ticket.title + (" (new)" if is_new(ticket, staff) else ""),
            status(turn, ticket),
            brief(turn.now - ticket.opened),
        )
        for ticket in tickets
    )
    return lines(table(("No.", "Kind", "From", "Title", "Status", "Age"), rows), page.footer)


def closed_page(turn: Turn, key: Key, number: int, command: str) -> tuple[list[Ticket], Page]:
    page = Page(number, turn.histories.count(LISTINGS, key), command)
    return [row.entry for row in page.read(turn, LISTINGS, key)], page


def continued(text: str) -> str:
    """The text with a bar before each line after the first, so that none can pass for a new entry."""
    return text.replace("\n", "\n  | ")


def _reader(staff: bool) -> str:
    return "+job" if staff else "+myjob"


def is_new(ticket: Ticket, staff: bool) -> bool:
    return not ticket.closed and (ticket.awaits_staff if staff else ticket.unread)


def status(turn: Turn, ticket: Ticket) -> str:
    handler = turn.find(Character, ticket.handler)
    return "closed" if ticket.closed else f"with {handler.name}" if handler else "open"


def _entry(turn: Turn, entry: TicketEntry) -> str:
    note = " (staff only)" if entry.private else ""
    # A player's later lines are marked, so that none can pass for staff's answer or the server's copy.
    text = entry.text if entry.private else continued(entry.text)
    return lines(strong(f"{entry.by}, {local_time(turn, entry.when)}{note}:"), text)
