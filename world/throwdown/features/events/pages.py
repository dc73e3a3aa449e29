"""The calendar on the portal."""

from itertools import islice

from throwdown.engine import Page, Registry, Turn, anyone
from throwdown.features.events import feed
from throwdown.features.events.views import AnyEvent, coming_events, event_details, past_events, summary
from throwdown.features.locks import UNLOCKED, lock_source
from throwdown.features.preferences import zone_name

_ON_HOME = 5


def _zone(turn: Turn) -> dict[str, object]:
    return {"zone": zone_name(turn.preferences), "zone_is_set": bool(turn.preferences.time_zone)}


def calendar(turn: Turn, page: int = 1) -> dict[str, object]:
    shown = Page(page, None, "")
    events = shown.take(islice(coming_events(turn), shown.skip, None))
    return {"events": [summary(turn, one) for one in events], "shown": shown} | _zone(turn)


def past(turn: Turn, before: int | None = None) -> dict[str, object]:
    events, older = past_events(turn, before)
    return {"events": [summary(turn, one) for one in events], "older": older}


def one_event(turn: Turn, event: AnyEvent) -> dict[str, object]:
    hosting, locked = turn.actor == event.host, event.lock != UNLOCKED
    return _zone(turn) | {
        "event": event,
        "details": event_details(turn, event),
        "hosting": hosting,
        "locked": locked,
        "lock": lock_source(turn, event.lock) if hosting and locked else "",
        "unaware": turn.actor in event.unaware,
    }


def next_few(turn: Turn) -> dict[str, object]:
    return {"events": [summary(turn, one) for one in islice(coming_events(turn), _ON_HOME)]}


def install(registry: Registry) -> None:
    registry.view("/events", calendar, "events.html", needs=(anyone,), nav="Events", order=40)
    registry.view("/events/past", past, "past_events.html", needs=(anyone,))
    registry.view("/events/<int:event>", one_event, "event.html", needs=(anyone,))
    registry.view("/events.ics", feed.icalendar_feed, needs=(anyone,))
    for slot in ("front", "home"):
        registry.panel(slot, next_few, "coming_events.html", needs=(anyone,), order=40)
