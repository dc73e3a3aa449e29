"""Carrying a thing, as a key in a lock."""

from throwdown.engine import (
    NOBODY,
    Audience,
    Refused,
    Thing,
    Turn,
    among,
    excerpt,
    fold,
    in_sight,
    object_number,
    only,
)
from throwdown.features.building.ownership import Ownership, controls
from throwdown.features.locks import Fit, KeyKind, LockKey


def _called(turn: Turn, typed: str, *, exact: bool = False) -> list[Thing]:
    """By name, those in sight. `#12` and `Brass Key#12` also reach the actor's own, wherever they are."""
    name, mark, digits = typed.removeprefix("+").rpartition("#")
    if not mark or (number := object_number(mark + digits)) is None:
        name, number = typed.removeprefix("+"), None
    numbered = [
        one for one in [turn.find(Thing, number)] if one and (not name or fold(one.name) == fold(name))
    ]
    if turn.actor is None:  # a file from another game has other numbers
        return numbered or [one for one in turn.all(Thing) if fold(one.name) == fold(name)]
    near = [one for one in in_sight(turn) if isinstance(one, Thing)]
    if number is None:
        return among(turn, name, near, exact=exact)
    return [one for one in numbered if one in near or controls(turn, one)]


def _find(turn: Turn, typed: str) -> LockKey:
    if not (found := _called(turn, typed)):
        raise Refused(
            f'There is no thing called "{excerpt(typed)}" here. For one of yours elsewhere, give its #number.'
        )
    thing = only(typed, found, (), "thing")
    if not turn.find(Ownership, thing.id):  # gear becomes a new thing each time that it is put down
        raise Refused(f"{thing.name} was not made with @create, so it cannot be a key.")
    return LockKey("thing", thing.id)


def _fit(turn: Turn, word: str) -> Fit:
    return Fit.WHOLE if _called(turn, word, exact=True) else Fit.START if _called(turn, word) else Fit.NONE


def _carrier(turn: Turn, key: LockKey, audience: Audience) -> Audience:
    return audience & {thing.holder} if (thing := turn.find(Thing, key.value)) else NOBODY


THING = KeyKind(
    "thing",
    find=_find,
    holders=_carrier,
    written=lambda turn, key: f"{one.name}#{one.id}" if (one := turn.find(Thing, key.value)) else "",
    worded=lambda written: "whoever carries {} (#{})".format(*written.rsplit("#", 1)),
    fit=_fit,
    private=True,
)
