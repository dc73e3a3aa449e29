"""The host process. The gateway starts it, and speaks to it on its standard input and output."""

import logging
import os
import signal
import sys
from contextlib import suppress

from throwdown.owner_files.problems import Problems
from throwdown_server import logs, wire
from throwdown_server.gateway.child import STOP_SIGNALS
from throwdown_server.host.pipe import GatewayPipe

log = logging.getLogger("throwdown")


def _run(gateway: GatewayPipe) -> str | None:
    """Returns why the host cannot go on, worded for the owner, unless it was told to stop."""
    try:
        from throwdown_server.host.main_loop import serve  # here, so that a fault in new code is reported

        serve(gateway)
    except Problems as problems:
        return str(problems)
    except ConnectionError:
        return None
    except Exception as error:
        log.exception("The game's process has failed.")
        return f"The game failed with {logs.summary(error)}\nThe server's log has the traceback."
    return None


def main() -> None:
    for stop in STOP_SIGNALS:  # a terminal or systemd signals both processes
        signal.signal(stop, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    logs.start()
    gateway = GatewayPipe()
    reason = _run(gateway)
    with suppress(OSError):  # the gateway may be gone, and the log's disk full
        if reason:
            gateway.send(wire.Failed(reason))
        sys.stdout.flush()
    os._exit(0)  # without waiting for queued hashes, or freeing a large world one record at a time


if __name__ == "__main__":
    main()
