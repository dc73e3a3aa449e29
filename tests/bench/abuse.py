"""One player against the rest, under the default limits."""

import resource
import socket
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from bench.players import PASSWORD, PATIENCE, Player, connect, drain, prose
from bench.report import Figure
from bench.servers import Throwdown
from throwdown.testing import Stage
from throwdown_server.wire import Negotiation

MOST_MEMORY = 3 << 30  # of address space, for each of the server's processes


def _coloured(letters):
    return "".join(f"%x{'rgb'[n % 3]}a" + " " * (n % 8 == 0) for n in range(letters))


def _huge_log(count):
    return ["+scene/temp", *[f":{prose(130_000)}"] * count]


def long_poses():
    """130,000-character poses, then the whole log and a search"""
    return [*_huge_log(150), "+scene/log 1/all", "+scene/log 1", "+scene/search nowhere", "+repose"]


def colours():
    """Heavily coloured text, then recall, a profile and a log"""
    text = " ".join(f"%x{'rgb'[n % 3]}{word}" for n, word in enumerate(prose(6000).split()[:800]))
    return [
        *("+scene/temp", f"+pub {_coloured(7000)}", f":{_coloured(30_000)}"),
        *[f"+pub {text}", f":{text}"] * 100,
        *(f"+finger/set Field {n}={text}" for n in range(20)),
        *("@channel/recall Public=200", "+finger", "+scene/log 1", "+scene/log 1/all", "+repose"),
    ]


def long_mail():
    """Long mail and posts, listed, read, searched and purged"""
    text = prose(110_000)
    return [
        *[f"@mail me=Long/{text}", f"+bbpost General/Long={text}"] * 30,
        *("@mail", "@mail 1-30", "@mail/search nowhere", "+bbread General", "+bbread General/1-30"),
        *("+bbsearch nowhere", "@mail/delete all", "@mail/purge"),
    ]


def long_draft():
    """A draft of 2,400 short lines"""
    return ["@mail me=Long", *(f"-{prose(45)}" for _ in range(2400)), "@mail/proof", "--"]


def channel_flood():
    """Up to 2,400 long channel lines"""
    return [f"+pub {prose(7900)}"] * 2400


def many_connections(server, abuser):
    """One character on 40 connections"""
    links = [abuser]
    for _ in range(39):
        with suppress(ConnectionError):
            links.append(Player(server, abuser.name))
            server.log_in(links[-1], PASSWORD, new=False)
    line = f"think {prose(100_000)}"
    for _ in range(5):
        for link in links:
            link.send(line)
        drain(links, quiet=0)
    drain(links)


def hang_ups(server, abuser):
    """600 logins that hang up"""
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", server.port)) as link:
            link.sendall(f"connect {abuser.name} {PASSWORD}\r\n".encode())
    time.sleep(1)


def slow_readers(server, abuser):
    """200 downloads of a 3 MB log that nobody reads"""
    for line in (*_huge_log(23), "+scene/end", "+scene/share 1"):
        abuser.ask(line)
    for _ in range(200):
        link = server.closing.enter_context(
            socket.create_connection(("127.0.0.1", server.live.ports["http"]))
        )
        link.sendall(b"GET /logs/1.txt HTTP/1.1\r\nHost: localhost\r\n\r\n")
    time.sleep(2)


TYPED = (long_poses, colours, long_mail, long_draft, channel_flood)  # each gives the abuser's lines
OTHER = (many_connections, hang_ups, slow_readers)


def _worst_turn(lines):
    """The CPU seconds of the slowest line, drawn in colour and committed, and that line."""
    costs = []
    with tempfile.TemporaryDirectory() as folder, Stage(Path(folder)) as stage:
        stage.join("Abuser", Negotiation(name="xterm-256color"))
        for line in lines:
            began = time.thread_time()
            stage.type("Abuser", line)
            costs.append((time.thread_time() - began, line))
            stage.received.clear()
            stage.wait(0.05)
    return max(costs)


def _typing(lines, seconds):
    def load(_, abuser):
        end = time.monotonic() + seconds
        for line in takewhile(lambda _: time.monotonic() < end, lines):
            abuser.ask(line)

    return load


def _beside(name, load, seconds):
    """A bystander types twenty lines a second while the load runs on a real server."""
    with ThreadPoolExecutor(1) as pool, Throwdown("limits.flood=on") as server:
        for pid in server.pids():
            resource.prlimit(pid, resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        abuser, bystander = connect(server, 2)
        memory, waits, end = server.resident_kb(), [], time.monotonic() + seconds + PATIENCE
        running = pool.submit(load, server, abuser)
        while not running.done():
            began = time.monotonic()
            assert began < end, f"{name}: out of time."
            bystander.ask()
            waits.append(time.monotonic() - began)
            time.sleep(0.05)
        running.result()
        yield Figure(f"{name}: worst wait, ms", max(waits) * 1000, 100)
        yield Figure(f"{name}: memory gained, MB", (server.resident_kb() - memory) / 1024)


def abuse(options):
    """Abusive loads under the default limits: the worst turn's CPU, and a bystander's worst wait."""
    seconds = 2 * options.seconds
    for load in TYPED:
        cpu, line = _worst_turn(lines := load())
        yield Figure(f"{load.__doc__}: worst turn (`{line[:24]}`), ms of CPU", cpu * 1000, 50)
        yield from _beside(load.__doc__, _typing(lines, seconds), seconds)
    for load in OTHER:
        yield from _beside(load.__doc__, load, seconds)
