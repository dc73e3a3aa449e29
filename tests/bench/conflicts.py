"""Many conflicts at once, a large one, and many in the past."""

import itertools
import re
import statistics
import time

from bench import games
from bench.players import ask_each, connect, connect_crowd, drain, percentile, seat, watch
from bench.report import Figure
from bench.servers import Throwdown

BEAT_SECONDS = 1.5


def _pairs(players):
    return list(zip(players[::2], players[1::2], strict=True))


def _challenge(aggressor, defender):
    """All but the last throw. Returns a pattern for the conflict's lines."""
    answer = aggressor.ask(f"+challenge {defender.name}=Blaster/I get my way")
    defender.ask("+throw 0")
    number = re.findall(rb"Rules #(\d+)[^#]*?%b challenges" % aggressor.name.encode(), answer)[-1]
    return re.compile(rb"Rules #%b\D" % number)


def beats(_):
    """500 challenges, whose last throws come all at once: how late is each beat after the one before?"""
    with Throwdown(f"rules.beat_seconds={BEAT_SECONDS}", game=games.peopled()) as server:
        players = connect_crowd(server, 1000)
        marks = {one: _challenge(one, other) for one, other in _pairs(players)}
        drain(players)
        poll, by_fd = watch(marks)
        heard = {player: [] for player in marks}
        for player in marks:
            player.send("+throw 5")
        with poll:
            while ready := poll.poll(2 * BEAT_SECONDS):
                for player in (by_fd[fd] for fd, _ in ready):
                    if marks[player].search(player.read()):
                        heard[player].append(time.perf_counter())
    gaps = [later - earlier for times in heard.values() for earlier, later in itertools.pairwise(times)]
    lateness = [(gap - BEAT_SECONDS) * 1000 for gap in gaps if gap > BEAT_SECONDS / 2]
    assert len(lateness) >= 2 * len(marks), "Some beats never came."
    yield Figure("Lateness of a beat, median, ms", statistics.median(lateness))
    yield Figure("Lateness of a beat, p99, ms", percentile(lateness, 99), 50)


def brawl(options):
    """Twenty players each attack the next and dodge: the CPU from the last answer to the last beat."""
    costs, lengths = [], []
    with Throwdown("rules.beat_seconds=0") as server:
        for run in range(options.runs):
            players = connect(server, 20, first=20 * run)
            seat(server, players, 20)
            for player, target in itertools.pairwise([*players, players[0]]):
                player.ask(f"+attack {target.name}")
            for player in players[1:]:
                player.ask("+defend")
            drain(players)
            before = server.cpu_seconds()
            players[0].send("+defend")
            seen = drain(players)[players[0]]
            costs.append((server.cpu_seconds() - before) * 1000)
            lengths.append(seen.count(b"\n"))
            assert b'"state": "resolved"' in players[0].ask("+conflict/json"), seen
    yield Figure("CPU to resolve and tell it, ms", statistics.median(costs), 20)
    yield Figure("Lines that one of them reads", statistics.median(lengths))


def past(_):
    """The memory that 10,000 finished challenges leave behind, after 5,000 have filled the caches."""
    with Throwdown("rules.beat_seconds=0", game=games.peopled()) as server:
        pairs = _pairs(connect(server, 200, new=False))

        def memory_after(count):
            for _ in range(count // len(pairs)):
                ask_each({one: f"+challenge {other.name}=Persuasion" for one, other in pairs})
                ask_each({other: "+throw 0" for _, other in pairs})
                ask_each({one: "+throw 5" for one, _ in pairs})
            return server.resident_kb() * 1024

        before, after = memory_after(5000), memory_after(10_000)
        latest = pairs[0][0].ask("+conflict/json")
        assert re.search(rb'"id": (149..|15000), "state": "resolved"', latest), latest
        yield Figure("Memory for each past conflict, bytes", (after - before) / 10_000, 100)
