"""The host process. The gateway starts it, and speaks to it on its standard input and output."""

import fcntl
import gc
import logging
import os
import select
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import SystemRandom

from throwdown.problems import Problems
from throwdown_server import wire
from throwdown_server.folder import GameFolder
from throwdown_server.host.host import Host
from throwdown_server.host.opening import Blueprint
from throwdown_server.host.passwords import ThreadedPasswords


class _Gateway:
    def __init__(self) -> None:
        self._frames = wire.event_frames()
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # a plugin's print goes to the log
        self._woken, self._waker = os.pipe()

    def wake(self) -> None:
        os.write(self._waker, b".")

    def receive(self, timeout: float | None) -> list[list[wire.Event]]:
        readable, _, _ = select.select([0, self._woken], [], [], timeout)
        if self._woken in readable:
            os.read(self._woken, 4096)
        if 0 not in readable:
            return []
        if not (data := os.read(0, 1 << 18)):
            raise BrokenPipeError
        return self._frames.feed(data)

    def wait(self) -> list[wire.Event]:
        while not (received := self.receive(None)):
            pass
        return [event for events in received for event in events]

    def send(self, reply: wire.Reply) -> None:
        self._output.write(wire.frame(reply))
        self._output.flush()


def _serve(gateway: _Gateway) -> None:
    (launch,) = gateway.wait()
    assert isinstance(launch, wire.Launch)
    folder = GameFolder(Path(launch.folder))
    blueprint = Blueprint.read(folder, launch.overrides)
    gateway.send(wire.Ready())
    beginning = gateway.wait()
    if not isinstance(beginning[0], wire.Begin):
        return
    with folder.host_lock.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # a killed gateway's host may still be finishing its batch
        passwords = ThreadedPasswords(ThreadPoolExecutor(max_workers=1), gateway.wake)
        gc.disable()
        host = Host(blueprint, time.time, SystemRandom(), passwords)
        gc.freeze()  # the collector need never walk what was loaded
        gc.enable()
        host.receive(beginning)
        try:
            _play(gateway, host)
        finally:
            host.store.close()


def _play(gateway: _Gateway, host: Host) -> None:
    while True:
        for events in gateway.receive(host.seconds_until_work()):
            host.receive(events)
        results = host.step()
        gateway.send(results)
        if results.last:
            return


def main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # a terminal or systemd signals both processes
        signal.signal(stop, signal.SIG_IGN)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    gateway = _Gateway()
    try:
        _serve(gateway)
    except Problems as problems:
        gateway.send(wire.Failed(str(problems)))
    except BrokenPipeError:
        pass  # the gateway is gone
    sys.stdout.flush()
    os._exit(0)  # without waiting for queued hashes, or freeing a large world one record at a time


if __name__ == "__main__":
    main()
