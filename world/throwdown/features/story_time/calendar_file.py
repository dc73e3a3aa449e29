"""calendar.toml, and the arithmetic of dates. A moment is a count of seconds from the start of year 1."""

import calendar
import re
from collections.abc import Sequence
from datetime import date
from typing import Annotated, NamedTuple

import attrs
from msgspec import Meta

from throwdown.engine import DAY, HOUR, MINUTE, EntryReader, Settings, WorldFiles

FILE = "calendar.toml"

_MOST_MONTHS = 100
_DAYS_IN_400_YEARS = 146_097  # after which Earth's calendar repeats, so that any year can be worked out
_EARTH_SEASONS = ("winter",) * 2 + ("spring",) * 3 + ("summer",) * 3 + ("autumn",) * 3 + ("winter",)
_WRITTEN = re.compile(r"(\d{1,6})-(\d{1,3})-(\d{1,4})(?:[ T]+([01]?\d|2[0-3]):([0-5]\d))?")

Label = Annotated[str, Meta(max_length=60)]
Hour = Annotated[int, Meta(ge=0, le=24)]


class DateParts(NamedTuple):
    year: int
    month: int
    day: int
    second: float  # of that day

    @classmethod
    def parse(cls, text: str) -> "DateParts":
        if not (found := _WRITTEN.fullmatch(text)):
            raise ValueError("write year-month-day and a time, in numbers: 1204-03-09 18:30.")
        year, month, day, hour, minute = (int(part or 0) for part in found.groups())
        return cls(year, month, day, hour * HOUR + minute * MINUTE)


def month_lengths(own: Sequence[int], year: int) -> Sequence[int]:
    """`own` has the days in each of the owner's months. Without any, the calendar is Earth's."""
    return own or [calendar.monthrange((year - 1) % 400 + 1, month)[1] for month in range(1, 13)]


def moment_of(own: Sequence[int], parts: DateParts) -> float:
    """Raises `ValueError` if there is no such day."""
    year, month, day, second = parts
    lengths = month_lengths(own, year)
    if not 1 <= month <= len(lengths):
        raise ValueError(f"the months are numbered from 1 to {len(lengths)}.")
    if not 1 <= day <= lengths[month - 1]:
        raise ValueError(f"that month has days 1 to {lengths[month - 1]}.")
    cycles, years = divmod(year - 1, 400)
    earth_days = cycles * _DAYS_IN_400_YEARS + date(years + 1, 1, 1).toordinal() - 1
    earlier_years = (year - 1) * sum(own) if own else earth_days
    return (earlier_years + sum(lengths[: month - 1]) + day - 1) * DAY + second


def parts_of(own: Sequence[int], moment: float) -> DateParts:
    days, second = int(moment // DAY), moment % DAY
    if not own:
        cycles, days = divmod(days, _DAYS_IN_400_YEARS)
        earth = date.fromordinal(days + 1)
        return DateParts(cycles * 400 + earth.year, earth.month, earth.day, second)
    years, days = divmod(days, sum(own))
    month = 0
    while days >= own[month]:
        days, month = days - own[month], month + 1
    return DateParts(years + 1, month + 1, days + 1, second)


@attrs.frozen
class Month:
    name: Label
    days: Annotated[int, Meta(ge=1, le=1000)]
    season: Label = ""


@attrs.frozen
class ClockEntry:
    ratio: Annotated[float, Meta(ge=0, le=1000)] = 1
    start: DateParts | None = None
    since: DateParts | None = None  # the real date, in UTC, on which it was `start`
    era: Label = ""
    weekdays: tuple[Label, ...] | None = None
    dawn: Hour = 6
    dusk: Hour = 18

    def __attrs_post_init__(self) -> None:
        if self.since and not self.start:
            raise ValueError('"since" needs a "start", which says what the date in the story was then.')
        if self.dawn > self.dusk:
            raise ValueError("dawn must come before dusk. Hours run from 0 to 24.")


@attrs.frozen
class StoryTime:
    year: int
    month: int
    day: int
    hour: int
    minute: int
    month_name: str
    weekday: str  # empty if the calendar has no week
    season: str  # empty if it has no seasons
    era: str
    is_day: bool

    def __str__(self) -> str:
        day = f"{self.day} {self.month_name} {self.year} {self.era}".rstrip()
        return f"{self.hour:02}:{self.minute:02} on {self.weekday and self.weekday + ', '}{day}"


@attrs.frozen
class Calendar:
    clock: ClockEntry
    own_months: tuple[Month, ...]

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(month.days for month in self.own_months)

    @property
    def weekdays(self) -> Sequence[str]:
        if self.clock.weekdays is None:
            return () if self.own_months else list(calendar.day_name)
        return self.clock.weekdays

    def months(self, year: int = 1) -> Sequence[Month]:
        return self.own_months or list(
            map(Month, calendar.month_name[1:], month_lengths((), year), _EARTH_SEASONS)
        )

    def time_at(self, moment: float) -> StoryTime:
        year, number, day, second = parts_of(self.lengths, moment)
        hour, minute = divmod(int(second // MINUTE), 60)
        month, week, clock = self.months(year)[number - 1], self.weekdays, self.clock
        weekday = week[int(moment // DAY) % len(week)] if week else ""
        is_day = clock.dawn <= hour < clock.dusk
        return StoryTime(
            year, number, day, hour, minute, month.name, weekday, month.season, clock.era, is_day
        )


def load_calendar(files: WorldFiles, _: Settings) -> Calendar:
    reader = EntryReader(files)
    clock = reader.table(FILE, "clock", ClockEntry) or ClockEntry()
    found = Calendar(clock, tuple(reader.entries(FILE, "month", Month)))
    if len(found.own_months) > _MOST_MONTHS:
        reader.problem(FILE, "", f"a year can have {_MOST_MONTHS} months at most.")
    reader.finish()  # a month that could not be read would make a good date look wrong
    for key, own, parts in (("start", found.lengths, clock.start), ("since", (), clock.since)):
        try:
            if parts:
                moment_of(own, parts)
        except ValueError as error:
            reader.problem(FILE, f"clock, {key}", str(error))
    reader.finish()
    return found
