"""The names that a trigger's conditions, values and texts can use."""

import re
from collections.abc import Callable

import attrs

from throwdown.engine import Character, Turn, plain
from throwdown.expressions import ExpressionError, Value, evaluate
from throwdown.features.building import attributes_of
from throwdown.features.story_time import story_time, weather_now
from throwdown.features.triggers.firing import Firing
from throwdown.features.triggers.props import carried
from throwdown.features.triggers.syntax import formula_of

_NUMBER = re.compile(r"-?[0-9]{1,9}")


@attrs.frozen
class ConditionName:
    """Offer one to give triggers a lower-case name. Any builder can read its value, so it is no secret."""

    name: str
    value: Callable[[Turn], Value]


WORLD_NAMES = (
    ConditionName("hour", lambda turn: story_time(turn).hour),
    ConditionName("day", lambda turn: int(story_time(turn).is_day)),
    ConditionName("night", lambda turn: int(not story_time(turn).is_day)),
    ConditionName("season", lambda turn: story_time(turn).season),
    ConditionName("weather", lambda turn: kind.name if (kind := weather_now(turn)) else ""),
    ConditionName("random", lambda turn: turn.dice.randint(1, 100)),
)


def people_in(turn: Turn, room: int) -> list[Character]:
    """The connected players who stand there, without hidden staff."""
    present = (turn.get(Character, key) for key in sorted(turn.presence.in_room(room)))
    return [one for one in present if not one.hidden]


_OWN_NAMES: dict[str, Callable[[Firing], Value]] = {
    "name": lambda firing: actor.name if (actor := firing.actor) and not actor.hidden else "Someone",
    "people": lambda firing: len(people_in(firing.turn, firing.room.id)) * firing.may_change(firing.room),
    "total": lambda firing: firing.total,
    "success": lambda firing: int(firing.success),
}


def is_built_in(turn: Turn, name: str) -> bool:
    return name in _OWN_NAMES or any(one.name == name for one in turn.offered(ConditionName))


def value_of(firing: Firing, name: str) -> Value | None:
    """A built-in name, or else an attribute of the object, or else one of its room. None if it is unset."""
    turn, lower = firing.turn, name.lower()
    if lower in _OWN_NAMES:
        return _OWN_NAMES[lower](firing)
    for offered in turn.offered(ConditionName):
        if offered.name == lower:
            return offered.value(turn)
    kind, colon, thing = name.partition(":")
    if colon and kind.lower() == "carries":
        return int(carried(firing, thing) is not None)
    if colon or " " in name:
        raise ExpressionError("Nothing has that name. Put text in quotes; an attribute's name is one word.")
    text = attributes_of(turn, firing.what.id).get(lower)
    if text is None and firing.may_change(room := firing.room):
        text = attributes_of(turn, room.id).get(lower)
    if text is None:
        return None
    return int(text) if _NUMBER.fullmatch(text := plain(text)) else text


def worked_out(firing: Firing, formula: str) -> Value:
    """An attribute that is not set counts as 0."""
    return evaluate(
        formula_of(formula), lambda name: 0 if (value := value_of(firing, name)) is None else value
    )
