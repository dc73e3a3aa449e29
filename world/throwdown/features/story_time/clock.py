"""What the time is in the story. It is worked out from the real time, so it runs while the server is down."""

import attrs

from throwdown.engine import DataLoaded, Turn
from throwdown.features.story_time.calendar_file import (
    Calendar,
    DateParts,
    StoryTime,
    moment_of,
    month_lengths,
    parts_of,
)

_UNIX_EPOCH = moment_of((), DateParts(1970, 1, 1, 0))


@attrs.frozen
class ClockSetting:
    """It was `moment` in the story at the time `real`. The other fields are calendar.toml's, as last read."""

    id: int
    real: float
    moment: float
    ratio: float = 1
    lengths: tuple[int, ...] = ()
    epoch: tuple[float, ...] = ()

    def moment_at(self, now: float) -> float:
        return self.moment + (now - self.real) * self.ratio


_REAL_TIME = ClockSetting(0, 0, _UNIX_EPOCH)


def _setting(turn: Turn) -> ClockSetting:
    return turn.find(ClockSetting, 0) or _REAL_TIME


def moment_now(turn: Turn) -> float:
    return _setting(turn).moment_at(turn.now)


def story_time(turn: Turn) -> StoryTime:
    return turn.data(Calendar).time_at(moment_now(turn))


def set_clock(turn: Turn, moment: float) -> None:
    turn.add(attrs.evolve(_setting(turn), real=turn.now, moment=moment))


def follow_calendar(turn: Turn, _: DataLoaded) -> None:
    """A new `start` or `since` sets the clock. After any other change, it goes on from the same date."""
    old, calendar = _setting(turn), turn.data(Calendar)
    clock, lengths = calendar.clock, calendar.lengths
    epoch = (*(clock.start or ()), *(clock.since or ()))
    if (clock.ratio, lengths, epoch) == (old.ratio, old.lengths, old.epoch):
        return
    if clock.start and epoch != old.epoch:
        real = moment_of((), clock.since) - _UNIX_EPOCH if clock.since else turn.now
        moment = moment_of(lengths, clock.start)
    else:
        today = parts_of(old.lengths, old.moment_at(turn.now))
        days = month_lengths(lengths, today.year)
        month = min(today.month, len(days))
        nearest = today._replace(month=month, day=min(today.day, days[month - 1]))
        real, moment = turn.now, moment_of(lengths, nearest)
    turn.add(ClockSetting(0, real, moment, clock.ratio, lengths, epoch))
