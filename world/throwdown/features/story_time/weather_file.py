"""weather.toml: the kinds of weather, and how one follows another."""

from typing import Annotated

import attrs
from msgspec import Meta

from throwdown.engine import EntryReader, Settings, WorldFiles, did_you_mean, fold, parse_markup
from throwdown.features.story_time.calendar_file import Label, load_calendar

FILE = "weather.toml"

_MOST_KINDS = 100

_Sentence = Annotated[str, Meta(max_length=2000)]


@attrs.frozen
class WeatherKind:
    name: Label
    text: _Sentence = attrs.field(converter=parse_markup)
    night: _Sentence = attrs.field(default="", converter=parse_markup)  # in place of `text`
    begins: _Sentence = attrs.field(default="", converter=parse_markup)
    weight: Annotated[int, Meta(ge=0, le=1000)] = 1
    seasons: tuple[Label, ...] = ()  # none means all
    after: tuple[Label, ...] = ()  # the kinds that it can follow; none means any

    def can_come(self, season: str, last: str) -> bool:
        return bool(self.weight) and _allows(self.seasons, season) and _allows(self.after, last)


def _allows(names: tuple[str, ...], name: str) -> bool:
    return not names or fold(name) in map(fold, names)


@attrs.frozen
class WeatherPace:
    hours: Annotated[float, Meta(ge=0, le=10_000)] = 4  # real ones; 0 leaves every change to a GM

    def __attrs_post_init__(self) -> None:
        if 0 < self.hours < 0.1:
            raise ValueError("hours must be at least 0.1, or 0 for weather that only a GM changes.")


@attrs.frozen
class Climate:
    hours: float
    kinds: tuple[WeatherKind, ...]


def load_climate(files: WorldFiles, settings: Settings) -> Climate:
    reader = EntryReader(files)
    pace = reader.table(FILE, "changes", WeatherPace) or WeatherPace()
    kinds = reader.entries(FILE, "weather", WeatherKind)
    if len(kinds) > _MOST_KINDS:
        reader.problem(FILE, "", f"there can be {_MOST_KINDS} kinds of weather at most.")
    reader.finish()
    seasons = {month.season for month in load_calendar(files, settings).months()} if kinds else set()
    names = {kind.name for kind in kinds}
    for kind in kinds:
        for what, used, known in (("season", kind.seasons, seasons), ("weather", kind.after, names)):
            for name in used:
                if fold(name) not in map(fold, known):
                    hint = did_you_mean(name, known)
                    reader.problem(FILE, f'weather "{kind.name}"', f'there is no {what} "{name}".{hint}')
    reader.finish()
    return Climate(pace.hours, tuple(kinds))
