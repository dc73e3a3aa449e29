"""Timers. Each is a stored record, so it survives a restart."""

import heapq
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from throwdown.engine.tables import Table

if TYPE_CHECKING:
    from throwdown.engine.turn import Turn

TimerFunction = Callable[["Turn", int], None]


@attrs.frozen
class TimerAction:
    name: str
    run: TimerFunction


def timer(name: str) -> Callable[[TimerFunction], TimerAction]:
    """Makes `function(turn, subject)` something to `turn.schedule`. The name is stored, so keep it."""
    return lambda function: TimerAction(name, function)


@attrs.frozen
class Timer:
    """A waiting timer. An action has one for each subject, so scheduling it again moves it."""

    id: str
    action: str
    subject: int
    due: float
    wall_clock: bool = False  # due at a time of day, which stays put when the machine's clock is set


def timer_id(action: TimerAction, subject: int) -> str:
    return f"{action.name}:{subject}"


class Schedule:
    """Timers in order of (due, id). Those of a plugin that is gone are kept, and wait for it."""

    def __init__(self, timers: Table[Timer], actions: dict[str, TimerAction]) -> None:
        self._timers, self._actions = timers.rows, actions
        self._heap: list[tuple[float, str]] = []
        timers.on_put = self._changed

    def first(self) -> Timer | None:
        while self._heap:
            due, key = self._heap[0]
            if (found := self._timers.get(key)) and found.due == due:
                return found
            heapq.heappop(self._heap)
        return None

    def _changed(self, _: Timer | None, new: Timer | None) -> None:
        if new and new.action in self._actions:
            heapq.heappush(self._heap, (new.due, new.id))
        if len(self._heap) > 2 * len(self._timers) + 64:  # mostly cancelled timers
            self._heap = sorted((t.due, t.id) for t in self._timers.values() if t.action in self._actions)
