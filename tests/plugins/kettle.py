"""A plugin with one of everything: a command, a setting, a record, a timer and a history."""

from __future__ import annotations

from typing import ClassVar

import attrs

from throwdown.engine import History, Registry, Turn, command, playing, timer


@attrs.frozen
class KettleSettings:
    SECTION: ClassVar[str] = "kettle"
    seconds: int = 60


@attrs.frozen
class Cups:
    id: int
    count: int


BREWS = History("kettle.brew", float)


@timer("kettle.boil")
def boil(turn: Turn, who: int) -> None:
    turn.notify(who, f"Cup {turn.get(Cups, who).count} is ready, of {turn.histories.count(BREWS, who)}.")


@command("+brew", needs=(playing,))
def brew(turn: Turn) -> None:
    """Put the kettle on."""
    before = turn.find(Cups, turn.me.id)
    turn.add(Cups(turn.me.id, before.count + 1 if before else 1))
    turn.histories.add(BREWS, turn.me.id, turn.now)
    turn.schedule(boil, turn.me.id, turn.settings(KettleSettings).seconds)


def install(registry: Registry) -> None:
    registry.settings(KettleSettings)
    registry.table("kettle.cups", Cups)
    registry.history(BREWS)
    registry.timers(boil)
    registry.commands("Kettle", brew)
