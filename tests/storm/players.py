"""What the players do. Each knows only what comes down their own socket."""

import asyncio
import json
import random
import re

from bench.players import PASSWORD, prose
from storm.link import Link

ROOM_SIZE = 10
_ANSWERS = ("+throw", "+defend", "+pass", "+attack")
_PROMPT = re.compile(r"<Rules #\d+> .*\+(throw|defend|pass)")


def records_in(answer):
    return [json.loads(line) for line in answer.split("\n") if line.startswith("{")]


class Roleplayer:
    """Of each two neighbours, the first picks fights and the second fights back."""

    def __init__(self, number, names, ledger, weather, seed):
        self.name, self._room = names[number], number // ROOM_SIZE
        self._others = [name for name in names if name != self.name]
        self._roommates = set(names[self._room * ROOM_SIZE :][:ROOM_SIZE]) - {self.name}
        self._foe = names[number + 1] if number % 2 == 0 and number + 1 < len(names) else None
        self._ledger, self._weather, self._random = ledger, weather, random.Random(f"{seed} {number}")
        self._link, self._prompted = None, False

    async def play(self, pause):
        """Act every `pause` seconds or so until the storm is over, and then give the answers still owed."""
        acts = {self._pose: 40, self._page: 20, self._mail: 10, self._describe: 10, self._fight: 19}
        acts[self._vanish] = 1
        while not self._weather.over:
            try:
                await self._log_in()
                await self._weather.rest(self._random.expovariate(1 / pause))
                (act,) = self._random.choices(list(acts), list(acts.values()))
                with self._ledger.round_trip(self.name):
                    await (self._answer if self._prompted else act)()
            except ConnectionError:
                self.leave()

    async def finish(self):
        """Give an answer if one is owed. Returns whether the player's fights are over."""
        try:
            await self._log_in()
            return not await self._answer()
        except ConnectionError:
            self.leave()
            return False

    def leave(self):
        if self._link:
            self._link.drop()
            self._ledger.left(self.name)
            self._weather.playing.discard(self.name)
        self._link = None

    async def _log_in(self):
        if not self._link:
            self._link = await Link.open(await self._weather.port(), self._hear)
            await self._link.ask(f"connect {self.name} {PASSWORD}", logging_in=True)
            self._weather.playing.add(self.name)
            self._ledger.connected(self.name)
            self._ledger.counts["logins"] += 1

    def _hear(self, line):
        self._ledger.saw(self.name, line, catching_up=self.name not in self._weather.playing)
        self._prompted |= bool(_PROMPT.match(line))

    async def _write(self, kind, form, *keys, audience=()):
        """Type a line that must end up once under each of these keys, if anyone sees it take effect."""
        token, listeners = self._ledger.begin(kind, keys), self._ledger.listeners(audience)
        answer, in_doubt = await self._link.ask(form.format(token))
        self._ledger.answered(token, answer, in_doubt)
        for awaiting in listeners:
            awaiting.append(token)

    async def _pose(self):
        await self._write(
            "pose",
            ":{} " + prose(self._random.randint(20, 400)),
            f"log {self._room}",
            audience=self._roommates,
        )

    async def _page(self):
        to = self._random.choice(self._others)
        await self._write(
            "page", f"page {to}={{}} {prose(60)}", f"pages {self.name}", f"pages {to}", audience=[to]
        )

    async def _mail(self):
        to = self._random.choice(self._others)
        await self._write(
            "mail", f"@mail {to}={{}}/{prose(300)}", f"sent {self.name}", f"inbox {to}", audience=[to]
        )

    async def _describe(self):
        """Look first, or a new description would cover the loss of the last."""
        self._ledger.looked(self.name, *await self._link.ask("look me"))
        token = self._ledger.describing(self.name)
        answer, in_doubt = await self._link.ask(f"@desc me={token} {prose(200)}")
        self._ledger.described(self.name, token, answer, in_doubt)

    async def _fight(self):
        if not await self._answer() and self._foe:
            form = self._random.choice(["+challenge {}=Melee/{{}}", "+attack {}/{{}}"])
            await self._write("fight", form.format(self._foe), "conflicts")

    async def _answer(self):
        """Returns whether the player's latest conflict may still be open."""
        self._prompted = False
        answer, in_doubt = await self._link.ask("+conflict/json")
        if not (records := records_in(answer)):
            return in_doubt
        (record,) = records
        commands = [one["command"] for one in record["answers"] if one["command"].startswith(_ANSWERS)]
        if commands:
            command = self._random.choice(commands)
            throwing = command.startswith("+throw")
            if throwing:
                self._ledger.throwing(record["id"], self.name, int(command[-1]))
            _, in_doubt = await self._link.ask(command)
            if throwing and not in_doubt:
                self._ledger.threw(record["id"], self.name, int(command[-1]))
        return record["state"] in ("waiting", "revealing")

    async def _vanish(self):
        """The link dies with a pose on its way."""
        self._link.send(":" + self._ledger.begin("pose", [f"log {self._room}"]))
        await asyncio.sleep(self._random.uniform(0, 0.005))
        self._ledger.counts["links dropped"] += 1
        self.leave()
