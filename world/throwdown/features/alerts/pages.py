"""The inbox on the portal."""

import attrs
import msgspec

from throwdown.engine import Page, Turn, WebFile, plain
from throwdown.features.alerts.inbox import InboxEntry, account_alerts, time_left

_ON_HOME = 8


@attrs.frozen
class AlertLink:
    key: str
    text: str
    path: str
    character: str  # empty for the one that the viewer is acting as
    left: str


def _link(turn: Turn, entry: InboxEntry) -> AlertLink:
    alert, own = entry.alert, entry.character.id == turn.actor
    path = alert.path if own else f"{alert.path}?as={entry.character.id}"
    return AlertLink(
        entry.key, plain(alert.text), path, "" if own else entry.character.name, time_left(turn, alert)
    )


def alerts(turn: Turn, page: int = 1) -> dict[str, object]:
    entries = account_alerts(turn, turn.me.account)
    shown = Page(page, len(entries), "")
    return {"links": [_link(turn, one) for one in shown.of(entries)], "shown": shown}


def most_urgent(turn: Turn) -> dict[str, object]:
    entries = account_alerts(turn, turn.me.account)
    return {"links": [_link(turn, one) for one in entries[:_ON_HOME]], "total": len(entries)}


def button(_: Turn) -> dict[str, object]:
    """Its script fetches the count, so that drawing a page does not wait for it."""
    return {"path": "/alerts"}


def feed(turn: Turn) -> WebFile:
    """For the script that keeps the count fresh and raises notifications."""
    links = [_link(turn, one) for one in account_alerts(turn, turn.me.account)]
    return WebFile(msgspec.json.encode({"account": turn.me.account, "alerts": links}), "application/json")
