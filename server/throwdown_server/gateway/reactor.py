"""The reactor that `throwdown serve` runs on."""

import sys
import time
from importlib import import_module

from twisted.internet.posixbase import PosixReactorBase

# Off Linux, Twisted would choose select(), which cannot watch more than about a thousand sockets.
_KIND = "epollreactor" if sys.platform == "linux" else "kqreactor"


def install() -> PosixReactorBase:
    import_module(f"twisted.internet.{_KIND}").install()
    reactor = import_module("twisted.internet.reactor")
    assert isinstance(reactor, PosixReactorBase)
    reactor.seconds = time.monotonic  # timers must not follow a clock that jumps
    return reactor
