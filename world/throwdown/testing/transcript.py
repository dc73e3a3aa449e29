"""Runs a transcript: what was typed, and everything that each player saw."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import attrs

from throwdown.engine.times import seconds_in
from throwdown.testing.stage import Stage
from throwdown_server.folder import GameFolder

ANYTHING = "[...]"
RECORD_VARIABLE = "THROWDOWN_RECORD"

_EXPECTED = re.compile(r"\s+(\*|[\w,]+)\|( *)(.*)")
_TYPED = re.compile(r"(\w+)(>>?)(?: (.*))?")
_SET_UP = ("@set ", "@kit ", "@world ", "@folder ")


@attrs.define
class _Step:
    number: int
    text: str
    expected: list[str] = attrs.Factory(list)

    @property
    def acts(self) -> bool:
        return bool(self.text.strip()) and not self.text.startswith(("#", *_SET_UP))

    @property
    def checked(self) -> bool:
        return self.acts and not re.match(r"\w+>>|@given |@players |@skip ", self.text)


def run_transcript(path: Path) -> None:
    """Play a transcript file straight through, then again with a reload from disk between its steps."""
    if os.environ.get(RECORD_VARIABLE):
        path.write_text(_run(path.read_text(encoding="utf-8"), path, recording=True), encoding="utf-8")
    play(path.read_text(encoding="utf-8"), path)


def play(text: str, path: Path) -> None:
    """The same for a transcript's text. `path` names it, and is where its other files are looked for."""
    _run(text, path)
    _run(text, path, reloading=True)


def _run(text: str, path: Path, *, reloading: bool = False, recording: bool = False) -> str:
    steps = _parse(text)
    with TemporaryDirectory() as folder, _stage(Path(folder), list(_flattened(steps, path)), path) as stage:
        for step in filter(lambda step: step.acts, steps):
            where = f"{path}:{step.number}: {step.text}" + (" (with reloads)" if reloading else "")
            try:
                for part in _flattened([step], path):
                    _perform(stage, part)
            except Exception as error:
                error.add_note(where)
                raise
            heard = {label: stage.take(label) for label in sorted({*stage.links, *stage.received})}
            if step.checked and not _as_expected(step, heard):
                shown = _written(heard)
                assert recording, "\n".join([where, "expected:", *step.expected, "but saw:", *shown])
                step.expected = shown
            if reloading:
                stage.reload()
    return "".join(f"{line}\n" for step in steps for line in (step.text, *step.expected))


def _parse(text: str) -> list[_Step]:
    steps: list[_Step] = []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        if _EXPECTED.fullmatch(line):
            assert steps and steps[-1].checked, f"line {number}: no checked step comes just before this"
            steps[-1].expected.append(line)
        else:
            steps.append(_Step(number, line))
    return steps


def _flattened(steps: list[_Step], path: Path) -> Iterator[_Step]:
    for step in steps:
        if step.text.startswith("@given "):
            given = _beside(path, f"given/{step.text.split()[1]}.txt")
            yield from _flattened(_parse(given.read_text(encoding="utf-8")), path)
        else:
            yield step


def _beside(path: Path, name: str) -> Path:
    found = [folder / name for folder in path.resolve().parents if (folder / name).exists()]
    assert found, f"there is no {name} beside {path} or above it"
    return found[0]


def _stage(folder: Path, steps: list[_Step], path: Path) -> Stage:
    settings = []
    for word, _, rest in (step.text.partition(" ") for step in steps):
        if word == "@set":
            settings.append(rest)
        elif word == "@kit":
            GameFolder(folder).copy_starter_world(rest)
        elif word in ("@world", "@folder"):
            into = folder / "world" if word == "@world" else folder
            shutil.copytree(_beside(path, rest), into, dirs_exist_ok=True)
    return Stage(folder, settings)


def _perform(stage: Stage, step: _Step) -> None:
    if typed := _TYPED.fullmatch(step.text):
        stage.type(typed[1], typed[3] or "")
    elif step.acts:
        _direct(stage, step.text.split())


def _direct(stage: Stage, words: list[str]) -> None:
    match words:
        case ["@players", *names]:
            for name in names:
                stage.join(name)
        case ["@connect", name]:
            stage.join(name, verb="connect")
        case ["@open", label, *address]:
            stage.open(label, address="".join(address) or "127.0.0.1")
        case ["@drop", label]:
            stage.drop(label)
        case ["@wait" | "@skip", duration] if (seconds := seconds_in(duration)) is not None:
            stage.wait(seconds)
        case ["@dice", *values]:
            stage.dice.script.extend(map(int, values))
        case ["@restart"]:
            stage.restart()
        case _:
            raise AssertionError("this is not a step")


def _as_expected(step: _Step, heard: dict[str, list[str]]) -> bool:
    patterns = dict.fromkeys(heard, "")
    for found in filter(None, map(_EXPECTED.fullmatch, step.expected)):
        # Labels may be padded so that the texts line up, so indentation is not compared.
        line = found[3].rstrip()
        pattern = (
            r"(?:.*\n)*" if line == ANYTHING else ".*".join(map(re.escape, line.split(ANYTHING))) + r"\n"
        )
        for label in heard if found[1] == "*" else found[1].split(","):
            patterns[label] = patterns.get(label, "") + pattern
    texts = {label: "".join(f"{line.strip()}\n" for line in heard.get(label, [])) for label in patterns}
    return all(re.fullmatch(pattern, texts[label]) for label, pattern in patterns.items())


def _written(heard: dict[str, list[str]]) -> list[str]:
    """What was heard, as a transcript's lines, with those that several share written once."""
    left, written = {label: list(lines) for label, lines in heard.items()}, []
    while waiting := [label for label, lines in left.items() if lines]:
        firsts = [left[label][0] for label in waiting]
        unshared = (
            line
            for line in firsts
            if not any(line in lines[1:] and line != lines[0] for lines in left.values())
        )
        line = next(unshared, firsts[0])
        labels = [label for label in waiting if left[label][0] == line]
        for label in labels:
            left[label].pop(0)
        written.append(f"  {'*' if len(labels) == len(heard) > 1 else ','.join(labels)}| {line}".rstrip())
    return written
