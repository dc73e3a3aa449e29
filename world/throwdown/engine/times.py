"""Times and durations, as players read and write them."""

import re
from datetime import UTC, datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from throwdown.engine.refusal import Refused
from throwdown.engine.text import counted, excerpt
from throwdown.engine.turn import Turn

MINUTE, HOUR, DAY = 60, 3600, 86400

_UNITS = {"weeks": 7 * DAY, "days": DAY, "hours": HOUR, "minutes": MINUTE, "seconds": 1}
_SPELLINGS = _UNITS | {"mins": MINUTE, "secs": 1, "hrs": HOUR, "wks": 7 * DAY}
_DURATION = re.compile(r"(\d{1,6}(?:\.\d{1,3})?) ?([a-z]+)")


def seconds_in(typed: str) -> float | None:
    """`90s`, `1.5h` or `2 days` in seconds."""
    if found := _DURATION.fullmatch(typed.lower()):
        return next(
            (float(found[1]) * size for unit, size in _SPELLINGS.items() if unit.startswith(found[2])), None
        )
    return None


def _duration(_: Turn, typed: str) -> float:
    if (seconds := seconds_in(typed)) is None:
        raise Refused(f'"{excerpt(typed)}" is not a length of time. Write it like 30m, 2h or 7d.')
    return seconds


Duration = Annotated[float, _duration]


def _largest_unit(seconds: float) -> tuple[int, str]:
    unit = next((unit for unit in ("days", "hours", "minutes") if round(seconds) >= _UNITS[unit]), "seconds")
    return max(round(seconds / _UNITS[unit]), 0), unit


def spelt_out(seconds: float) -> str:
    """`5 minutes`."""
    number, unit = _largest_unit(seconds)
    return counted(number, unit[:-1])


def brief(seconds: float) -> str:
    """`5m`."""
    number, unit = _largest_unit(seconds)
    return f"{number}{unit[0]}"


def local_time(turn: Turn, moment: float, layout: str = "%Y-%m-%d %H:%M") -> str:
    """A moment in the reader's own time zone."""
    zone = turn.session.preferences.time_zone
    return datetime.fromtimestamp(moment, ZoneInfo(zone) if zone else UTC).strftime(layout)
