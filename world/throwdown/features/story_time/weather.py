"""The weather, which is the same for the whole game and shows in rooms flagged `outdoors`."""

import attrs

from throwdown.engine import (
    HOUR,
    NOBODY,
    ROOMS_BY_FLAG,
    DataLoaded,
    Message,
    Power,
    Refused,
    Role,
    Turn,
    choose,
    command,
    fold,
    lines,
    listed,
    logged_in,
    seconds_in,
    spelt_out,
    timer,
)
from throwdown.features.rooms import RoomSeen
from throwdown.features.story_time.clock import story_time
from throwdown.features.story_time.weather_file import Climate, WeatherKind

SET_WEATHER = Power("set the weather", Role.GM)


@attrs.frozen
class Weather:
    id: int
    kind: str
    hours: float  # weather.toml's, when the next change was scheduled


def weather_now(turn: Turn) -> WeatherKind | None:
    """None in a game with no weather. If the present kind has left the file, it is the file's first."""
    kinds, kept = turn.data(Climate).kinds, turn.find(Weather, 0)
    named = (kind for kind in kinds if kept and fold(kind.name) == fold(kept.kind))
    return next(named, kinds[0] if kinds else None)


def _sky(turn: Turn, kind: WeatherKind) -> str:
    return kind.night if kind.night and not story_time(turn).is_day else kind.text


def describe_sky(turn: Turn, event: RoomSeen) -> None:
    if "outdoors" in event.room.flags and (kind := weather_now(turn)):
        event.lines.append(_sky(turn, kind))


def _bring(turn: Turn, kind: WeatherKind, seconds: float | None = None) -> None:
    """It lasts for the usual time, unless it is given another."""
    if kind != weather_now(turn):
        rooms = turn.ids(ROOMS_BY_FLAG, "outdoors")
        outside = NOBODY.union(*(turn.presence.in_room(int(room)) for room in rooms))
        turn.send(Message(kind.begins or _sky(turn, kind)), outside)
    hours = turn.add(Weather(0, kind.name, turn.data(Climate).hours)).hours
    turn.cancel(change_weather, 0)
    if hours:
        turn.schedule(change_weather, 0, seconds or hours * HOUR)


@timer("core.weather")
def change_weather(turn: Turn, _: int) -> None:
    last, season = weather_now(turn), story_time(turn).season
    assert last, "the timer is cancelled when a game loses its weather"
    choices = [kind for kind in turn.data(Climate).kinds if kind.can_come(season, last.name)]
    lots = [kind for kind in choices for _ in range(kind.weight)] or [last]
    _bring(turn, lots[turn.dice.randint(1, len(lots)) - 1])


def follow_climate(turn: Turn, _: DataLoaded) -> None:
    kind, kept = weather_now(turn), turn.find(Weather, 0)
    if kind is None:
        turn.delete(kept)
        turn.cancel(change_weather, 0)
    elif kept != Weather(0, kind.name, turn.data(Climate).hours):
        _bring(turn, kind)


def _required(turn: Turn) -> WeatherKind:
    if (kind := weather_now(turn)) is None:
        raise Refused("This game has no weather. Its owner can list some in weather.toml.")
    return kind


@command("+weather", needs=(logged_in,), aliases=("weather",), yields_to_exits=True)
def show_weather(turn: Turn) -> None:
    """See what the weather is outdoors."""
    sky = _sky(turn, _required(turn))
    kinds = listed((kind.name for kind in turn.data(Climate).kinds), "or")
    turn.tell(lines(sky, f"+weather/set takes {kinds}." if SET_WEATHER.held_by(turn.me) else ""))


@command("+weather/set <kind>[=<duration>]", needs=(SET_WEATHER,))
def set_weather(turn: Turn, kind: str, duration: str = "") -> None:
    """Change the weather now: `+weather/set storm`. To hold it a while: `+weather/set storm=2 days`"""
    _required(turn)
    chosen, seconds = choose(kind, turn.data(Climate).kinds, "weather"), seconds_in(duration)
    if duration and not seconds:
        raise Refused("Say how long it lasts, as in 90m, 6h or 2 days.")
    _bring(turn, chosen, seconds)
    due = turn.scheduled(change_weather, 0)
    lasting = f"for {spelt_out(due.due - turn.now)}" if due else "until a GM changes it"
    turn.tell(f"The weather is {chosen.name}, {lasting}.")
