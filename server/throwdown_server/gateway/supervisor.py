"""Keeps one host playing: the first, one after each crash, and a new one on @restart."""

import logging
from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.posixbase import PosixReactorBase
from twisted.internet.task import LoopingCall

from throwdown.problems import Problems
from throwdown_server.gateway.child import Child
from throwdown_server.gateway.link import HostLink
from throwdown_server.gateway.relay import Relay
from throwdown_server.wire import Ready, RestartFailed, Results, Stop

log = logging.getLogger(__name__)

# Seconds before each new try, while hosts fail to start or die as soon as they have.
_BACK_OFF = (0, 0, 0.1, 0.25, 0.5, 1, 2, 5, 10)
_SETTLED_SECONDS = 1
_OUTAGE = "The game is down, and is trying to start again. Stay connected: what you type now will run then."


class Supervisor:
    """`_host` has the game. `_heir` is loading, or is ready and waits for `_host` to go."""

    def __init__(self, reactor: PosixReactorBase, relay: Relay, launch: Callable[[], Child]) -> None:
        self.opened: Deferred[None] = Deferred()  # the first host is playing
        self.ended: Deferred[None] = Deferred()  # the last one is gone; fails if the first never played
        self._reactor = reactor
        self._relay = relay
        self._launch = launch
        self._patience = relay.limits.stuck_seconds
        self._host: HostLink | None = None
        self._heir: HostLink | None = None
        self._playing_since: float | None = None
        self._stopping = False
        self._failures = 0
        self._retry: IDelayedCall | None = None
        self._awaited: int | None = None
        self._watchdog = LoopingCall(self._watch)
        self._watchdog.clock = reactor

    def start(self, first: Child) -> None:
        self._watchdog.start(self._patience, now=False)
        self._adopt(first)

    def stop(self) -> None:
        if self._stopping:
            return
        self._stopping = True
        if self._retry and self._retry.active():
            self._retry.cancel()
        if self._host and not (self._heir and self._heir.ready):
            self._dismiss(self._host, restarting=False)
        if self._heir:
            self._heir.kill()
        self._end_if_alone()

    def _adopt(self, child: Child) -> None:
        self._heir = HostLink(self._reactor, child, self._replied, self._exited)
        self._heir.allow(self._patience, "load")

    def _launch_heir(self) -> None:
        try:
            self._adopt(self._launch())
        except OSError as error:
            self._could_not_start(f"The game's process could not be started: {error.strerror}.")

    def _dismiss(self, host: HostLink, *, restarting: bool) -> None:
        self._relay.hold()
        host.send([Stop(restarting)])
        host.allow(self._patience, "stop")

    def _hand_over(self) -> None:
        """Opening the game has no deadline, since it may have to back up and migrate a large one."""
        self._host, self._heir = self._heir, None
        assert self._host
        self._host.send([self._relay.begin()])

    def _replied(self, reply: Ready | Results) -> None:
        if isinstance(reply, Results):
            self._played(reply)
        elif self._stopping:
            pass
        elif self._host:
            self._dismiss(self._host, restarting=True)
        else:
            self._hand_over()

    def _played(self, results: Results) -> None:
        if self._playing_since is None and self._host and not self._stopping:
            self._playing_since = self._reactor.seconds()
            self._relay.attach(self._host.send)
            if not self.opened.called:
                self.opened.callback(None)
        if results.shutdown:
            self.stop()
        self._relay.deliver(results)
        if results.restart and not (self._heir or self._stopping):
            self._launch_heir()

    def _exited(self, link: HostLink) -> None:
        since = None
        if link is self._heir:
            self._heir = None
        else:
            self._host, since, self._playing_since = None, self._playing_since, None
            self._relay.orphan(crashed=not link.finished)
        if self._stopping:
            self._end_if_alone()
        elif since is None:
            self._could_not_start(link.failure, dismissed=link.ready)
        else:
            self._succeed(link, lasted=self._reactor.seconds() - since)

    def _succeed(self, link: HostLink, lasted: float) -> None:
        if link.finished or lasted > _SETTLED_SECONDS:
            self._failures = 0
        if not link.finished:
            log.error("%s Starting it again; nobody is disconnected.", link.failure)
        if not self._heir:
            self._try_again()
        elif self._heir.ready:
            self._hand_over()

    def _could_not_start(self, reason: str, *, dismissed: bool = False) -> None:
        if not self.opened.called:
            self._stopping = True
            self._watchdog.stop()
            self.ended.errback(Problems(*reason.splitlines()))
            return
        log.error("The game could not start again:\n%s", reason)
        if not self._host:
            self._relay.announce_outage(_OUTAGE)
            self._try_again()
        elif not dismissed:
            self._host.send([RestartFailed(reason)])

    def _try_again(self) -> None:
        delay = _BACK_OFF[min(self._failures, len(_BACK_OFF) - 1)]
        self._failures += 1
        self._retry = self._reactor.callLater(delay, self._launch_heir)

    def _end_if_alone(self) -> None:
        if not (self._host or self._heir):
            self._watchdog.stop()
            self.ended.callback(None)

    def _watch(self) -> None:
        """Kill a host that has sat on one batch since the last look."""
        awaited = self._relay.batches if self._relay.waiting else None
        if self._host and awaited is not None and awaited == self._awaited:
            self._host.kill(f"The game gave no answer for over {self._patience} seconds.")
        self._awaited = awaited
