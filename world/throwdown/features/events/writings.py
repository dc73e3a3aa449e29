"""Events in exports and erasures. An event's title and text count as its host's."""

from collections.abc import Iterator

import attrs

from throwdown.engine import Character, History, HistoryRow, Turn
from throwdown.features.events.records import (
    EVENTS_BY_PARTY,
    PAST,
    PAST_NUMBERS,
    TEXTS,
    CalendarEvent,
    revise,
    text_of,
)
from throwdown.features.leaving import (
    ERASED,
    NAMELESS,
    AccountErased,
    Author,
    Writings,
    dated_text,
    listed_in,
)


def _written(turn: Turn, event: CalendarEvent) -> str:
    return dated_text(event.starts, event.title, text_of(turn, event).shown)


def _coming(turn: Turn, who: Character) -> Iterator[str]:
    return (_written(turn, one) for one in turn.where(EVENTS_BY_PARTY, who.id) if one.host == who.id)


def erase_coming(turn: Turn, erased: AccountErased) -> None:
    for event in [one for one in turn.all(CalendarEvent) if one.host in erased.author.characters]:
        TEXTS.delete(turn, event.id)
        revise(turn, event, title=ERASED, host_name=NAMELESS)


def _erase_past(
    turn: Turn, _: History[CalendarEvent], row: HistoryRow[CalendarEvent], author: Author
) -> None:
    if row.entry.host in author.characters:
        TEXTS.delete(turn, row.key)
        turn.histories.replace(PAST, row.id, attrs.evolve(row.entry, title=ERASED, host_name=NAMELESS))


OWN_EVENTS = Writings(
    "Events",
    PAST,
    lambda turn, row, _: _written(turn, row.entry),
    listed_in(PAST_NUMBERS, lambda number: number),
    _erase_past,
    readable=lambda *_: True,  # admins see every event
    current=_coming,
)
