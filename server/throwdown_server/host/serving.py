"""A host's life: load, open the game when told to, and play it until told to stop."""

import fcntl
import gc
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import SystemRandom

from throwdown.features.operations import ClockJumped, Gauge
from throwdown_server import wire
from throwdown_server.folder import GameFolder
from throwdown_server.host.channel import Channel
from throwdown_server.host.clock import Clock
from throwdown_server.host.host import Host
from throwdown_server.host.opening import Blueprint
from throwdown_server.host.passwords import ThreadedPasswords
from throwdown_server.host.vitals import Vitals


def serve(gateway: Channel) -> None:
    (launch,) = gateway.wait()
    assert isinstance(launch, wire.Launch)
    folder = GameFolder(Path(launch.folder))
    blueprint = Blueprint.read(folder, launch.overrides)
    vitals = Vitals(folder, launch.started)
    blueprint.registry.offer(Gauge, Gauge(vitals.read))
    gateway.send(wire.Ready())
    while isinstance((beginning := gateway.wait())[0], wire.Begin):
        with folder.host_lock.open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # the last host may still be closing the database
            clock = Clock(folder)
            host = _open(gateway, blueprint, clock)
            host.receive(beginning)
            try:
                _play(gateway, host, clock, vitals)
            finally:
                host.store.close()


def _open(gateway: Channel, blueprint: Blueprint, clock: Clock) -> Host:
    passwords = ThreadedPasswords(ThreadPoolExecutor(max_workers=1), gateway.wake)
    gc.disable()
    host = Host(blueprint, clock, SystemRandom(), passwords)
    gc.freeze()  # the collector need never walk what was loaded
    gc.enable()
    return host


def _play(gateway: Channel, host: Host, clock: Clock, vitals: Vitals) -> None:
    while True:
        for events in gateway.receive(host.seconds_until_work()):
            host.receive(events)
        began = time.monotonic()
        if seconds := clock.jump():
            _announce(host, clock(), ClockJumped(seconds))
        results = host.step()
        gateway.send(results)
        vitals.note_batch(began)
        if results.last:
            return


def _announce(host: Host, now: float, event: object) -> None:
    host.game.run(now, None, lambda turn: turn.announce(event))
