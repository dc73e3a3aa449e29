"""The workloads that run on every server. Each returns its figures by name, and less is better."""

import random
import re
from collections import Counter

from bench.players import POSE_END, Player, connect, drain, play, prose, seat

TEXT_LENGTH, LONGEST_POSE = 300, 420


def pose_in_rooms(server, options, room_size, kind=Player):
    players = connect(server, options.players, kind)
    seat(server, players, room_size)
    texts = [prose(random.randint(TEXT_LENGTH, LONGEST_POSE)) for _ in range(997)]
    offsets = {player: number * 31 for number, player in enumerate(players)}

    def step(player, n):
        mark = f"p{offsets[player]}n{n}x"
        return f"pose {texts[(offsets[player] + n) % len(texts)]} {mark}{POSE_END.decode()}", mark.encode()

    run = play(server, players, step, options.seconds)
    listeners = Counter(player.room for player in players)
    owed = sum(done * listeners[player.room] for player, done in run.done.items())
    assert run.poses_heard == owed, f"{owed:,} copies of poses were owed, and {run.poses_heard:,} came."
    return run.cpu_us_each


def scenes(server, options):
    """Players pose in rooms of ten."""
    return {"scenes: CPU per pose, µs": pose_in_rooms(server, options, 10)}


def crowd(server, options):
    """Players pose in one room."""
    return {"crowd: CPU per pose, µs": pose_in_rooms(server, options, options.players)}


def _describe(server):
    text = prose(TEXT_LENGTH)
    return lambda _, n: (server.DESCRIBE.format(f"{text} version{n + 1}end"), server.DESCRIBED)


def writes(server, options):
    """Players change their descriptions."""
    run = play(server, connect(server, options.players), _describe(server), options.seconds)
    return {"writes: CPU per change, µs": run.cpu_us_each}


def look(server, options):
    """One player looks, over and over."""
    players = connect(server, 1)
    players[0].ask(server.DESCRIBE.format(f"{prose(TEXT_LENGTH)} lookmark"))
    run = play(server, players, lambda *_: ("look me", b"lookmark"), options.seconds)
    return {"look: CPU per look, µs": run.cpu_us_each}


def memory_per_player(server, count, kind=Player):
    before = server.resident_kb()
    drain(connect(server, count, kind))
    return (server.resident_kb() - before) / count


def idle(server, options):
    """Players connect and do nothing."""
    Player(server, "Visitor").expect(b"(?i)connect")
    return {
        "idle: empty game, MB": server.resident_kb() / 1024,
        "idle: each player, KB": memory_per_player(server, options.players),
    }


def crash(server, options):
    """As writes, then kill -9 and a new start: is each description that was confirmed still there?"""
    run = play(server, connect(server, options.players), _describe(server), options.seconds, server.kill)
    server.start()
    staff, lost = server.staff(), 0
    for player, confirmed in run.done.items():
        found = re.search(rb"version(\d+)end", staff.ask(f"examine *{player.name}"))
        lost += max(confirmed - (int(found[1]) if found else 0), 0)
    return {"crash: confirmed writes lost, %": 100 * lost / sum(run.done.values())}


WORKLOADS = (scenes, crowd, writes, look, idle, crash)
