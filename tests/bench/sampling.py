"""Types the lines in samples/, and times each.

`Ada> line` is a line that must work, and `Ada? line` one that must be refused. `  | pattern` must match the
answer above, and its named groups can then be written as `{name}`. So can those in `_Round._fill`.
"""

import random
import re
import time
from pathlib import Path

import attrs

import live
from bench import games
from bench.players import PASSWORD, WebPlayer, drain
from bench.writing import COMMON, Writer, word
from throwdown import features
from throwdown.engine import Registry

_STEP = re.compile(r"^(\w+)([>?]) (.*)(?:\n  \| (.*))?", re.MULTILINE)

SETTINGS = ("rules.beat_seconds=0", "characters.approval=on", "community.own_rooms=1")
UNSAMPLED = (
    # The parts called restart and backup time these.
    *("@restart", "@shutdown", "@backup"),
    # These need an SMTP server, or a code that came through one.
    *("@password/forgot", "@password/reset"),
    *("@email", "@email/confirm", "@email/digests", "@email/stop", "@email/remove"),
    # The starter world has no weather.toml.
    *("+weather", "+weather/set"),
    # These need an uploaded picture.
    *("+picture/portrait", "+picture/remove"),
)


@attrs.frozen(eq=False)
class Sample:
    typist: str
    line: str
    refused: bool
    pattern: str
    command: str  # empty for an exit, a channel's short form or a slip
    topic: str


@attrs.frozen
class Timing:
    cpu_ms: float
    answer_ms: float


def read_samples():
    """The samples, and the names of the commands that lack one and are not in UNSAMPLED."""
    registry = Registry()
    features.install(registry)
    command_table, samples = registry.command_table, []
    topics = {command: topic for topic, commands in command_table.topics.items() for command in commands}
    for file in sorted(Path(__file__).with_name("samples").glob("*.txt")):
        for typist, mark, line, pattern in _STEP.findall(file.read_text()):
            command, _ = command_table.exact(line) or (None, "")
            name, topic = (command.name, topics[command]) if command else ("", "")
            samples.append(Sample(typist, line, mark == "?", pattern, name, topic))
    timed = {sample.command for sample in samples if not sample.refused} | set(UNSAMPLED)
    return samples, sorted(command.name for command in topics if command.name not in timed)


def time_samples(server, samples, kind, crowd=()):
    """One round, through one kind of client. It leaves the game fit for another."""
    round_ = _Round(server, kind)
    for name in ("Wizard", *games.CAST):
        round_.type(name, f"connect {name} {live.WIZARD_PASSWORD if name == 'Wizard' else PASSWORD}")
    timings = {}
    for number, sample in enumerate(samples):
        timings[sample] = round_.time(sample)
        if number % 50 == 0:
            drain(crowd, quiet=0)
    for player in round_.players.values():
        player.socket.close()
    return timings


class _Round:
    def __init__(self, server, kind):
        self._server, self._kind, self._writer = server, kind, Writer()
        self._values = {"password": PASSWORD, "new": "".join(random.choices("aeubdgkmnprstz", k=7))}
        self.players = {}

    def time(self, sample):
        line = self._fill(sample.line)
        self.type(sample.typist, None)  # sets aside what the others have caused
        cpu, began = self._settled_cpu(), time.perf_counter()
        answer = self.type(sample.typist, line).decode(errors="replace")
        seconds = time.perf_counter() - began
        timing = Timing((self._settled_cpu() - cpu) * 1000, seconds * 1000)
        if self._kind is WebPlayer:  # only it is told which messages are refusals
            assert ('"kind":"refusal"' in answer) == sample.refused, f"{line}\nwas answered with\n{answer}"
        found = re.search(sample.pattern, answer)
        assert found, f"{line}\nwas answered without {sample.pattern}:\n{answer}"
        self._values |= found.groupdict()
        if "search" in sample.command:
            self._wait_for_indexing()
        return timing

    def type(self, name, line):
        """A ping marks the end of the answer, since it also works at the greeting and in a paste."""
        if name not in self.players:
            self.players[name] = self._kind(self._server, name)
        player = self.players[name]
        if line:
            player.send(line)
        if line == "QUIT":
            return self.players.pop(name).expect(b"Goodbye").string
        player.send_data("Core.Ping")
        return player.expect(rb"Core\.Ping").string

    def _settled_cpu(self):
        """The gateway may still be writing to others, and a running thread's counter lags."""
        while self._server.is_working():
            time.sleep(0.0002)
        return self._server.busy_seconds()

    def _wait_for_indexing(self):
        """It begins a tenth of a second after a search, and its slices would be charged to later lines."""
        before, spent = -1, self._server.busy_seconds()
        while spent - before > 0.002:
            time.sleep(0.2)
            before, spent = spent, self._server.busy_seconds()

    def _fill(self, line):
        return line.format(
            wizard_password=live.WIZARD_PASSWORD,
            text=self._writer.text(4),
            title=self._writer.title(),
            common=random.choice(COMMON),
            rare=word(random.randrange(5000)),
            **self._values,
        )
