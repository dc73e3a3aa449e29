"""Removes the older entries under a history's key a few at a time, so that no one turn pays for many."""

from typing import Any

import attrs

from throwdown.engine import HOUR, History, Key, Turn, timer

_AT_ONCE = 50
_PAUSE_SECONDS = 0.05


@attrs.frozen
class Pruning:
    id: str
    history: str
    shelf: Key  # the history's key, under its stored name
    keep: int


def prune(turn: Turn, history: History[Any], key: Key, *, keep: int) -> None:
    """Within an hour, leave only the newest `keep` entries."""
    task = Pruning(f"{history.name}:{key}", history.name, key, keep)
    if turn.find(Pruning, task.id) != task:
        turn.add(task)
        if not turn.scheduled(prune_some, 0):
            turn.schedule(prune_some, 0, HOUR)


@timer("messaging.prune")
def prune_some(turn: Turn, _: int) -> None:
    task = next(iter(turn.all(Pruning)))
    history = turn.history_named(task.history)
    assert history, "only built-in histories are pruned"
    surplus = turn.histories.ids(history, task.shelf, skip=task.keep, limit=_AT_ONCE)
    for entry_id in surplus:
        turn.histories.remove(history, entry_id)
    if len(surplus) < _AT_ONCE:
        turn.delete(task)
    if turn.all(Pruning):
        turn.schedule(prune_some, 0, _PAUSE_SECONDS)
