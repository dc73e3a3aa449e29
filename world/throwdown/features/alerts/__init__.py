"""The inbox. A feature or a plugin adds to it with `registry.offer(AlertSource, ...)`."""

from throwdown.engine import Registry, playing
from throwdown.features.accounts import LoggedIn
from throwdown.features.alerts import inbox, pages
from throwdown.features.alerts.inbox import (
    Alert,
    AlertSource,
    account_alerts,
    alert_player,
    connected_characters,
    tally,
)

__all__ = ["Alert", "AlertSource", "account_alerts", "alert_player", "connected_characters", "tally"]


def install(registry: Registry) -> None:
    registry.on(LoggedIn, inbox.sum_up)
    registry.commands("Alerts", inbox.list_alerts)
    registry.view("/alerts", pages.alerts, "alerts.html", needs=(playing,), nav="Alerts", menu="account")
    registry.view("/alerts.json", pages.feed, needs=(playing,))
    registry.panel("home", pages.most_urgent, "alerts_panel.html", needs=(playing,), order=0)
    registry.panel("masthead", pages.button, "alerts_button.html", needs=(playing,))
