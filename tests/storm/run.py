"""One storm, from a new game to the audit."""

import asyncio
import sqlite3
import time
from contextlib import closing, contextmanager

import attrs

from bench.players import PASSWORD, connect, player_name, seat
from bench.servers import Throwdown
from live import WIZARD_PASSWORD
from storm import audit
from storm.ledger import Fault, Ledger
from storm.players import ROOM_SIZE, Roleplayer
from storm.weather import Weather
from throwdown.testing.stage import PASSWORD as STAGE_PASSWORD
from throwdown.testing.stage import Stage
from throwdown_server.folder import GameFolder

_SETTINGS = (
    "rules.beat_seconds=0.3",
    "rules.hp_per_pip=100",  # nobody is knocked out, so every hit shows on the sheet
    "conflicts.round_wait_seconds=1",
    "messages.recall_lines=1000000",
    "messages.mailbox_size=1000000",
)
_SQUALLS = 2
_LEAST_PLAY = 100  # lines in a squall and its calm, so that a slow machine still has something to audit
_PATIENCE = 60  # seconds


@attrs.frozen
class Plan:
    players: int = 500
    seconds: float = 1200
    kills: int = 120
    pause: float = 5  # between one player's acts, on average
    seed: int = 0


class _Server(Throwdown):
    def __init__(self, players):
        super().__init__(*_SETTINGS)
        self._players = players

    def install(self):
        """A stage's password hashes are cheap to check. With real ones, a storm is a queue to log in."""
        super().install()
        with Stage(self.live.folder, self.live.settings, now=time.time()) as stage:
            stage.join("Wizard")
            stage.type("Wizard", f"@password {STAGE_PASSWORD}={WIZARD_PASSWORD}")
            for name in map(player_name, range(self._players)):
                stage.open(name)
                stage.type(name, f"create {name} {PASSWORD}")
                stage.type("Wizard", f"+sheet/clear {name}")  # with no gear, only hits cost HP
                stage.drop(name)


@contextmanager
def brewing(plan):
    with _Server(plan.players) as server:
        yield Storm(server, plan)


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
        players = connect(self.server, self.plan.players, new=False)
        seat(self.server, players, ROOM_SIZE)
        for player in players:
            player.socket.close()
        return [player.name for player in players]

    async def _rage(self):
        plan, weather = self.plan, self.weather
        players = [Roleplayer(n, self.names, self.ledger, weather, plan.seed) for n in range(plan.players)]
        async with asyncio.TaskGroup() as tasks:
            for player in players:
                tasks.create_task(player.play(plan.pause))
            await _until(lambda: len(weather.playing) >= plan.players * 0.9)
            for number in range(_SQUALLS):
                await self._squall_and_calm((plan.kills + number) // _SQUALLS, plan.seconds / _SQUALLS / 2)
            weather.end()
        deadline, fighting = time.monotonic() + _PATIENCE, players
        while fighting and time.monotonic() < deadline:
            finished = await asyncio.gather(*(player.finish() for player in fighting))
            fighting = [player for player, done in zip(fighting, finished, strict=True) if not done]
            await asyncio.sleep(0.1)
        for player in players:
            player.leave()

    async def _squall_and_calm(self, kills, seconds_each):
        await asyncio.to_thread(_copy_database, self._database, self._copy)
        enough = len(self.ledger.seen) + _LEAST_PLAY
        await self.weather.squall(kills, seconds_each)
        await self.weather.calm(seconds_each)
        await _until(lambda: len(self.ledger.seen) >= enough)


async def _until(condition):
    deadline = time.monotonic() + _PATIENCE
    while not condition() and time.monotonic() < deadline:
        await asyncio.sleep(0.05)


def _copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
