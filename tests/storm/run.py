"""One storm, from a new game to the audit."""

import asyncio
import sqlite3
import time
from contextlib import closing

import attrs

from bench.players import connect, seat
from bench.servers import Throwdown
from storm import audit
from storm.ledger import Fault, Ledger
from storm.players import ROOM_SIZE, Roleplayer
from storm.weather import Weather
from throwdown_server.folder import GameFolder

_SETTINGS = (
    "rules.beat_seconds=0.3",
    "rules.hp_per_pip=100",  # nobody is knocked out, so every hit shows on the sheet
    "conflicts.round_wait_seconds=1",
    "messages.recall_lines=1000000",
    "messages.mailbox_size=1000000",
)
_SQUALLS = 2
_SECONDS_TO_FINISH = 60


@attrs.frozen
class Plan:
    players: int = 500
    seconds: float = 1200
    kills: int = 120
    pause: float = 5  # between one player's acts, on average
    seed: int = 0


def new_server():
    return Throwdown(*_SETTINGS)


class Storm:
    """Half of its time is squalls, each followed by a calm as long."""

    def __init__(self, server, plan):
        self.server, self.plan, self.ledger = server, plan, Ledger()
        self.weather = Weather(server, plan.seed)
        self.names = self._gather()
        self._database = GameFolder(server.live.folder).database
        self._copy = server.folder / "earlier.db"

    def rage(self):
        asyncio.run(self._rage())
        self.weather.read_log()
        self.ledger.faults += [Fault("logged", text) for text in self.weather.tracebacks]

    def audit(self):
        """What is on disk, and not what a host remembers. Returns the holdings and the faults."""
        self.server.kill()
        self.server.start()
        held = audit.read_back(self.server, self.names)
        return held, audit.compare(self.ledger, held)

    def roll_back(self):
        """Put the database back as it was before the last squall, which an audit has to notice."""
        self.server.kill()
        _copy_database(self._copy, self._database)

    def _gather(self):
        players = connect(self.server, self.plan.players)
        seat(self.server, players, ROOM_SIZE)
        staff = self.server.staff()
        for player in players:
            staff.ask(f"+sheet/clear {player.name}")  # with no gear, only hits cost HP
        for player in (staff, *players):
            player.socket.close()
        return [player.name for player in players]

    async def _rage(self):
        plan, weather = self.plan, self.weather
        players = [Roleplayer(n, self.names, self.ledger, weather, plan.seed) for n in range(plan.players)]
        async with asyncio.TaskGroup() as tasks:
            for player in players:
                tasks.create_task(player.play(plan.pause))
            while len(weather.playing) < plan.players * 0.9:
                await asyncio.sleep(0.05)
            for number in range(_SQUALLS):
                await asyncio.to_thread(_copy_database, self._database, self._copy)
                await weather.squall((plan.kills + number) // _SQUALLS, plan.seconds / _SQUALLS / 2)
                await weather.calm(plan.seconds / _SQUALLS / 2)
            weather.end()
        deadline, fighting = time.monotonic() + _SECONDS_TO_FINISH, players
        while fighting and time.monotonic() < deadline:
            finished = await asyncio.gather(*(player.finish() for player in fighting))
            fighting = [player for player, done in zip(fighting, finished, strict=True) if not done]
            await asyncio.sleep(0.1)
        for player in players:
            player.leave()


def _copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
