"""A shelf that holds one entry: a value under a key, which costs no memory."""

from throwdown.engine import History, Turn
from throwdown.engine.history import E


def read_slot(turn: Turn, history: History[E], key: str) -> E | None:
    return next((row.entry for row in turn.histories.page(history, key, limit=1)), None)


def write_slot(turn: Turn, history: History[E], key: str, value: E | None) -> None:
    """None empties it."""
    held = turn.histories.page(history, key, limit=1)
    if value is None:
        if held:
            turn.histories.remove(history, held[0].id)
    elif not held:
        turn.histories.add(history, key, value)
    elif value != held[0].entry:
        turn.histories.replace(history, held[0].id, value)
