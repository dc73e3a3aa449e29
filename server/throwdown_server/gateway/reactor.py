"""The reactor that `throwdown serve` runs on."""

import time

from twisted.internet.epollreactor import EPollReactor
from twisted.internet.main import installReactor
from twisted.internet.posixbase import PosixReactorBase


class Reactor(EPollReactor):
    def doIteration(self, timeout: float | None) -> None:
        """Twisted's own also builds a logging context for each event, which costs more than a read."""
        selectables = self._selectables
        for fd, event in self._poller.poll(timeout, len(selectables)):
            if selectable := selectables.get(fd):
                self._doReadOrWrite(selectable, fd, event)


def install() -> PosixReactorBase:
    reactor = Reactor()
    reactor.seconds = time.monotonic  # timers must not follow a clock that jumps
    installReactor(reactor)
    return reactor
