"""Starting a game, and keeping it going with a crowd connected."""

import statistics
import time

from bench import games
from bench.players import Player, after, connect, connect_crowd, drain, pace, percentile, play, seat
from bench.report import Figure
from bench.servers import Throwdown
from bench.writing import Writer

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
        latencies = pace(server, players, 5, after(8 * options.seconds))
    yield Figure("Median answer, ms", statistics.median(latencies) * 1000)
    yield Figure("p99, ms", percentile(latencies, 99) * 1000, 20)
    yield Figure("Slowest, ms", max(latencies) * 1000)


def indexing(options):
    """The CPU that the search index takes for each pose, if its scene is ever searched."""
    with Throwdown() as server:
        players = connect(server, options.players)
        seat(server, players, 10)
        writer = Writer(0)

        def step(player, n):
            return f"pose {writer.text(4)} {player.name}{n}x", f"{player.name}{n}x".encode()

        run = play(server, players, step, options.seconds)
        before = server.cpu_seconds()
        for player in players[::10]:
            player.ask("+scene/search nowhere")
        yield Figure(
            "CPU per pose, µs", (server.cpu_seconds_once_quiet() - before) / len(run.latencies) * 1e6
        )


def _during(server, players, line, last_words):
    """The seconds that each pose took, while the owner's line ran and for a second on either side."""
    staff, heard = server.staff(), bytearray()

    def finished():
        heard.extend(drain([staff], quiet=0)[staff])
        assert b"failed" not in heard, heard
        return last_words in heard

    latencies = pace(server, players, 5, after(1))
    staff.send(line)
    return latencies + pace(server, players, 5, finished) + pace(server, players, 5, after(1))


def restart(_):
    """The longest wait for a pose during @restart, which must drop nobody, and the time to shut down."""
    for name, game, count, goal in (
        ("a small", games.peopled, 1000, 1),
        ("the vast", games.vast, 2000, None),
    ):
        with Throwdown(game=game()) as server:
            players = connect_crowd(server, count)
            pause = max(_during(server, players, "@restart", b"has restarted"))
            yield Figure(f"@restart of {name} game, {count:,} connected: pause, s", pause, goal)
            staff, began = server.staff(), time.perf_counter()
            staff.send("@shutdown")
            assert server.live.wait() == 0, server.live.log
            server.roots = []
            yield Figure(f"@shutdown of {name} game, s", time.perf_counter() - began)


def backup(_):
    """The waits for a pose during @backup of the vast game, with 1,000 players connected."""
    with Throwdown(game=games.vast()) as server:
        yield Figure("Size of the game, GB", (server.live.folder / "game.db").stat().st_size / 1e9)
        players = connect_crowd(server, 1000)
        began = time.perf_counter()
        latencies = _during(server, players, "@backup", b"Backed up")
        yield Figure("The backup, s", time.perf_counter() - began - 2)
    yield Figure("p99, ms", percentile(latencies, 99) * 1000)
    yield Figure("Slowest, ms", max(latencies) * 1000, 50)
