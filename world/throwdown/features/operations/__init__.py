"""Running the server from inside the game: restarts, figures, the log and the clock."""

from throwdown.engine import Keep, PowerUsed, Registry, Started
from throwdown.engine.events import RestartFailed, Stopping
from throwdown.features.accounts import LoggedIn, LoggedOut
from throwdown.features.operations import clock, logbook, stats, stopping
from throwdown.features.operations.clock import ClockJumped
from throwdown.features.operations.stats import Gauge
from throwdown.features.operations.stopping import Unapplied

__all__ = ["ClockJumped", "Gauge", "Unapplied"]


def install(registry: Registry) -> None:
    registry.table("operations.restart", stopping.Waiting, keep=Keep.CONNECTION)
    registry.on(Started, stopping.report_success)
    registry.on(RestartFailed, stopping.report_failure)
    registry.on(Stopping, stopping.warn)
    registry.on(ClockJumped, clock.follow)
    registry.on(LoggedIn, logbook.note_login)
    registry.on(LoggedOut, logbook.note_logout)
    registry.on(PowerUsed, logbook.note_power)
    registry.offer(Gauge, Gauge(stats.population))
    registry.commands("Staff", stopping.restart, stopping.shutdown, stats.stats)
