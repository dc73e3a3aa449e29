"""Starting a game, and keeping it going with a crowd connected."""

import statistics
import time

from bench import games
from bench.players import Player, after, connect_crowd, pace, percentile
from bench.report import Figure
from bench.servers import Throwdown

STARTS = 5


def greeting(game):
    """The medians of the seconds from a start to the first greeting, and of the memory then, in MB."""
    seconds, memory = [], []
    with Throwdown(game=game) as server:
        for _ in range(STARTS):
            server.live.stop()
            began = time.perf_counter()
            server.start()
            Player(server, "Visitor").expect(b"connect")
            seconds.append(time.perf_counter() - began)
            memory.append(server.resident_kb() / 1024)
    return statistics.median(seconds), statistics.median(memory)


def start(_):
    """From a start to the first greeting."""
    began = time.perf_counter()
    with Throwdown() as server:
        Player(server, "Visitor").expect(b"connect")
        yield Figure("First start, in an empty folder, s", time.perf_counter() - began, 1)
    yield Figure("Later start, s", greeting(games.fresh())[0], 1)
    seconds, memory = greeting(games.vast())
    yield Figure("Start of the vast game, s", seconds)
    yield Figure("Memory of the vast game, MB", memory)


def thousands(options):
    """On the vast game, 2,000 players each pose once in five seconds."""
    with Throwdown(game=games.vast()) as server:
        players = connect_crowd(server, games.CONNECTED)
        latencies = pace(server, players, 5, after(8 * options.seconds))  # long enough for indexing to start
    yield Figure("Median answer, ms", statistics.median(latencies) * 1000)
    yield Figure("p99, ms", percentile(latencies, 99) * 1000, 20)
    yield Figure("Slowest, ms", max(latencies) * 1000)
