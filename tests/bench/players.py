"""Simulated players, and the loop that keeps them typing."""

import itertools
import json
import random
import re
import select
import socket
import string
import time
import zlib

import attrs

from bench.writing import WEIGHTS, WORDS
from throwdown_server.gateway.options import MCCP2
from throwdown_server.telnet import GMCP, gmcp_frame, subnegotiation
from web.sockets import handshake

PASSWORD = "load-Test-7741"
PATIENCE = 60
POSE_END = b"qzq"  # ends every pose, so that each copy can be counted

_DO = b"\xff\xfd"
_WEB_MODULES = ["Char 1", "Room 1", "Comm.Channel 1", "Throwdown 1", "Throwdown.Session 1"]
_tokens = itertools.count()


def prose(length):
    return " ".join(random.choices(WORDS, cum_weights=WEIGHTS, k=length // 4 + 1))[:length].strip()


def player_name(number):
    return "Load" + "".join(string.ascii_lowercase[number // 26**place % 26] for place in (3, 2, 1, 0))


class Player:
    """A telnet client that answers no negotiation."""

    def __init__(self, server, name):
        self.server, self.name, self.room = server, name, 0
        self.socket = socket.create_connection(("127.0.0.1", self.port()), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server.closing.callback(self.socket.close)

    def port(self):
        return self.server.port

    def send(self, line):
        self.socket.sendall(line.encode() + b"\r\n")

    def read(self):
        data = self.socket.recv(1 << 18)
        if not data:
            raise ConnectionError(f"The server dropped {self.name}.")
        # Without this, a server that leaves Nagle's algorithm on would wait 40 ms for each reply.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        return data

    def expect(self, pattern):
        seen = b""
        while not (found := re.search(pattern, seen)):
            seen += self.read()
        return found

    def ask(self, *lines):
        """All that the server sends, up to the end of its answers to these lines."""
        return self.expect(self.send_marked(*lines)).string

    def send_marked(self, *lines):
        """Returns a pattern for the end of the answers."""
        token = f"sync{next(_tokens)}x"
        for line in (*lines, self.server.ECHO.format(token)):
            self.send(line)
        return token.encode() + rb"[^\n]*\n"


class GmcpPlayer(Player):
    """A telnet client that takes GMCP, as Mudlet does."""

    def __init__(self, server, name):
        super().__init__(server, name)
        self.socket.sendall(_DO + bytes([GMCP]))

    def send_data(self, message):
        self.socket.sendall(gmcp_frame(message.encode()))


class CompressedPlayer(Player):
    def __init__(self, server, name):
        super().__init__(server, name)
        self.socket.sendall(_DO + bytes([MCCP2]))
        self._stream, seen = zlib.decompressobj(), b""
        while subnegotiation(MCCP2, b"") not in seen:
            seen += super().read()
        self._stream.decompress(seen.partition(subnegotiation(MCCP2, b""))[2])

    def read(self):
        return self._stream.decompress(super().read())


class WebPlayer(Player):
    """Asks for all that the web client does. It leaves frames unparsed, to keep up with a telnet player."""

    def __init__(self, server, name):
        super().__init__(server, name)
        self.socket.sendall(handshake())
        self.expect(b"\r\n\r\n")
        self.send_data(f"Core.Supports.Set {json.dumps(_WEB_MODULES)}")

    def port(self):
        return self.server.live.ports["http"]

    def send(self, line):
        self._send_frame(0x81, line.encode())

    def send_data(self, message):
        self._send_frame(0x82, message.encode())

    def read(self):
        return super().read().replace(b"}", b"\n")

    def _send_frame(self, opcode, data):
        """Masked with zeros."""
        length = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self.socket.sendall(bytes([opcode]) + length + bytes(4) + data)


def ask_each(lines):
    """Each player sends their line, and only then do they wait for their answers."""
    for player, end in [(player, player.send_marked(line)) for player, line in lines.items()]:
        player.expect(end)


def connect(server, count, kind=Player, *, first=0, new=True):
    players = []
    for number in range(first, first + count):
        players.append(kind(server, player_name(number)))
        server.log_in(players[-1], PASSWORD, new=new)
        if number % 50 == 49:
            drain(players, quiet=0)
    return players


def seat(server, players, room_size):
    """Move the players into new rooms, and start a scene in each where the server logs them."""
    staff = server.staff()
    for first in range(0, len(players), room_size):
        staff.send(server.DIG.format(f"Stage{next(_tokens)}"))
        room = int(staff.expect(server.DUG + rb"\D")[1])
        for player in players[first : first + room_size]:
            staff.ask(server.TELEPORT.format(name=player.name, room=room))
            player.room = room
        players[first].ask(*server.START_SCENE)
        drain(players, quiet=0)
    staff.socket.close()


def connect_crowd(server, count):
    """To a game that has them in rooms of ten. One in five is on the web, and each room logs a scene."""
    on_the_web = count // 5
    players = connect(server, on_the_web, WebPlayer, new=False)
    players += connect(server, count - on_the_web, first=on_the_web, new=False)
    ask_each(dict.fromkeys(players[::10], "+scene/start"))
    drain(players)
    return players


def watch(players):
    """An epoll of the players' sockets, and the players by file descriptor."""
    poll, by_fd = select.epoll(), {player.socket.fileno(): player for player in players}
    for fd in by_fd:
        poll.register(fd, select.EPOLLIN)
    return poll, by_fd


def drain(players, quiet=0.3):
    """Read until nothing comes for `quiet` seconds. Returns what each player was sent."""
    poll, by_fd = watch(players)
    heard = dict.fromkeys(players, b"")
    with poll:
        while ready := poll.poll(quiet):
            for fd, _ in ready:
                heard[by_fd[fd]] += by_fd[fd].read()
    return heard


def percentile(values, rank):
    return sorted(values)[len(values) * rank // 100]


@attrs.frozen
class Run:
    done: dict  # lines answered, by player
    latencies: list
    poses_heard: int
    cpu_seconds: float

    @property
    def cpu_us_each(self):
        return self.cpu_seconds / len(self.latencies) * 1e6


def play(server, players, step, seconds, at_the_end=None):
    """Each player sends a line, waits for its answer, and sends the next.

    `step(player, n)` gives a player's nth line and what confirms it. `at_the_end` is called in mid-flight.
    The CPU time includes any work that the server puts off.
    """
    drain(players)
    poll, by_fd = watch(players)
    done, tails = dict.fromkeys(players, 0), dict.fromkeys(players, b"")
    awaited, latencies, heard = {}, [], 0

    def send_next(player):
        line, confirmation = step(player, done[player])
        awaited[player] = confirmation, time.perf_counter()
        player.send(line)

    cpu_before, end = server.cpu_seconds(), time.perf_counter() + seconds
    for player in players:
        send_next(player)
    with poll:
        while awaited:
            ready = poll.poll(PATIENCE)
            assert ready, f"{len(awaited)} players got no answer."
            for fd, _ in ready:
                player = by_fd[fd]
                lines, _, tails[player] = (tails[player] + player.read()).rpartition(b"\n")
                heard += lines.count(POSE_END)
                if player in awaited and awaited[player][0] in lines:
                    now = time.perf_counter()
                    latencies.append(now - awaited.pop(player)[1])
                    done[player] += 1
                    if now < end:
                        send_next(player)
                    elif at_the_end:
                        at_the_end()
                        return Run(done, latencies, heard, 0)
    heard += sum((tails[player] + rest).count(POSE_END) for player, rest in drain(players).items())
    return Run(done, latencies, heard, server.cpu_seconds_once_quiet() - cpu_before)


def pace(server, players, period, until):
    """Each player poses once a period, answered or not, until `until()`. Returns the seconds each took."""
    poll, by_fd = watch(players)
    tails, awaited, latencies = dict.fromkeys(players, b""), {player: [] for player in players}, []
    began, sent, sending = time.perf_counter(), 0, True
    order, text = random.sample(players, len(players)), prose(300)
    with poll:
        while sending or len(latencies) < sent:
            wait = began + sent * period / len(players) - time.perf_counter() if sending else PATIENCE
            if wait <= 0:
                player, mark = order[sent % len(order)], f"paced{next(_tokens)}x"
                awaited[player].append((mark.encode(), time.perf_counter()))
                player.send(f"pose {text} {mark}")
                sent, sending = sent + 1, not until()
            ready = poll.poll(max(wait, 0))
            assert ready or wait < PATIENCE, f"{sent - len(latencies)} poses got no answer."
            for fd, _ in ready:
                player = by_fd[fd]
                lines, _, tails[player] = (tails[player] + player.read()).rpartition(b"\n")
                while awaited[player] and awaited[player][0][0] in lines:
                    latencies.append(time.perf_counter() - awaited[player].pop(0)[1])
    return latencies


def after(seconds):
    """A condition that is true from then on."""
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end
