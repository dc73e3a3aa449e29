"""What the web client and compression cost."""

import statistics
import sys

from bench.page import page as measure_page
from bench.players import CompressedPlayer, Player, WebPlayer, connect, drain
from bench.report import Figure
from bench.servers import Throwdown
from bench.workloads import pose_in_rooms


def web(options):
    """The scenes workload with web players, against telnet players."""
    costs = {Player: [], WebPlayer: []}
    for _ in range(options.runs):
        for kind, runs in costs.items():
            with Throwdown() as server:
                runs.append(pose_in_rooms(server, options, 10, kind))
    telnet, on_the_web = map(statistics.median, costs.values())
    yield Figure("CPU per telnet pose, µs", telnet)
    yield Figure("CPU per web pose, µs", on_the_web)
    yield Figure("Web against telnet", on_the_web / telnet, 2)


def compressed(options):
    """The memory of a connection with MCCP2, once it has been sent enough to fill its window."""
    with Throwdown() as server:
        connect(server, 1, CompressedPlayer)
        before = server.resident_kb()
        players = connect(server, options.players, CompressedPlayer, first=1)
        for player in players:
            player.ask(*["help newbie", "help combat", "+sheet", "+gear/list", "+skill"] * 2)
        drain(players)
        yield Figure("Each compressed connection, KB", (server.resident_kb() - before) / len(players), 64)


def page(_):
    """The web client's work for a pose, a key and a scroll after 10,000 lines, against one frame."""
    for name, value in measure_page().items():
        if isinstance(value, str):
            print(value, file=sys.stderr)
        else:
            yield Figure(name, value, 16.7)
