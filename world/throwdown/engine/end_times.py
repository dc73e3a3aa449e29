"""When the machine's clock is set, every wait keeps the time that it had left."""

import re

import attrs

from throwdown.engine.timers import Timer
from throwdown.engine.turn import Turn

END_TIME = re.compile(r"(\w+_)?(until|due|lapses|expires)|treated")
"""A record's field with such a name holds the end of a wait, or for `treated` the start of one."""


def postpone(turn: Turn, seconds: float) -> None:
    for table in turn.state.tables.values():
        names = [name for name in attrs.fields_dict(table.record) if END_TIME.fullmatch(name)]
        for record in list(table.rows.values()) if names else ():
            if type(record) is Timer and record.wall_clock:
                continue
            ends = {name: end + seconds for name in names if _is_set(end := getattr(record, name))}
            if ends:
                turn.change(record, **ends)


def _is_set(end: object) -> bool:
    """None and zero stand for no wait, and an `int` with such a name counts rounds or the like."""
    return type(end) is float and end != 0
