"""Reading the calendar."""

from collections.abc import Iterable
from itertools import islice

from throwdown.engine import (
    Page,
    Turn,
    command,
    excerpt,
    heading,
    lines,
    link,
    listed,
    logged_in,
    spelt_out,
    table,
)
from throwdown.features.events.records import CalendarEvent
from throwdown.features.events.reminders import note_seen
from throwdown.features.events.views import AnyEvent, coming_events, event_details, past_events, summary
from throwdown.features.locks import UNLOCKED, lock_text


def _listing(turn: Turn, events: Iterable[CalendarEvent]) -> str:
    rows = [
        (
            link(str(one.event.id), f"+event {one.event.id}"),
            one.when,
            excerpt(one.event.title, 30),
            one.host,
            one.status or ("signed up" if one.signed_up else ""),
        )
        for one in (summary(turn, event) for event in events)
    ]
    return table(("No.", "When", "Event", "Host", ""), rows) if rows else ""


@command("+events [<page>]", needs=(logged_in,), aliases=("+calendar",))
def list_coming(turn: Turn, page: int = 1) -> None:
    """List the coming events, with their times in your `@timezone`."""
    paging = Page(page, None, "+events {}")
    listing = _listing(turn, paging.take(islice(coming_events(turn), paging.skip, None)))
    turn.tell(lines(listing, paging.footer) or "No events are coming. +event/add puts one on the calendar.")


@command("+events/past [<before:from>]", needs=(logged_in,))
def list_past(turn: Turn, before: int | None = None) -> None:
    """List the events that are over or were cancelled, the latest first."""
    events, older = past_events(turn, before)
    footer = f"Older: {link(f'+events/past {older}')}" if older else ""
    turn.tell(lines(_listing(turn, events), footer) or "There are no past events.")


@command("+event [<event:number>]", needs=(logged_in,))
def show(turn: Turn, event: AnyEvent | None = None) -> None:
    """Read about an event, and see who is coming."""
    if event is None:
        list_coming.run(turn)
        return
    details = event_details(turn, event)
    about, left = details.summary, event.starts - turn.now
    status = about.status or (f"in {spelt_out(left)}" if left > 0 else "due now")
    may_join = not (details.past or about.signed_up or turn.actor == event.host)
    # Only the host is shown the keys, which may name people and groups.
    lock = lock_text(turn, event.lock) if turn.actor == event.host else "some only"
    turn.tell(
        lines(
            heading(f"Event {event.id}: {event.title}"),
            f"When: {about.when} ({status})",
            f"Host: {about.host}",
            "" if event.lock == UNLOCKED else f"Open to: {lock}",
            f"Scene: {link(str(event.scene), f'+scene {event.scene}')}" if event.scene else "",
            details.text.shown,
            f"Signed up: {listed(details.coming) or 'nobody'}",
            f"To sign up: {link(f'+event/join {event.id}')}" if may_join else "",
        )
    )
    note_seen(turn, event)
