"""Picking fingers, for whichever rule system has asked for them."""

from throwdown.engine import (
    HUH,
    Refused,
    Turn,
    command,
    counted,
    excerpt,
    link,
    listed,
    matches,
    playing,
)
from throwdown.features.conflict import lifecycle
from throwdown.features.conflict.eligibility import listed_with_challenges
from throwdown.features.conflict.prompts import (
    ANY_FINGERS,
    OwedAnswer,
    addresses,
    owed_answers,
    throw_command,
)
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY, Wants
from throwdown.features.conflict.system import system_of
from throwdown.hands import FINGERS

_SPELT = ("zero", "one", "two", "three", "four", "five")
_FINGERS = {word: count for count in FINGERS for word in (str(count), _SPELT[count])}


@command(
    "+throw [<against:against whom>=]<fingers:0-5>",
    "+throw",
    needs=(playing, listed_with_challenges),
    secret=True,
)
def throw(turn: Turn, fingers: str = "", against: str = "") -> None:
    """Pick your fingers, in secret. Nobody sees them, not even staff, until every hand is in.

    If you owe several throws, say which: `+throw Bo=3`, or by the conflict's number, `+throw #12=3`.
    """
    me = turn.me
    waiting, count = owed_answers(turn, me.id, Wants.THROW), _FINGERS.get(fingers.lower())
    if not waiting:
        raise Refused(
            "You owe no throw, and one that is made cannot be changed. +conflict shows where things stand."
        )
    made = _throws_made(turn)
    fitting = _throws_called(against, waiting, made) if against else waiting
    if len(fitting) != 1:
        shown = ANY_FINGERS if count is None else fingers
        raise Refused(f"Which throw do you mean? Type {_each(fitting, waiting, shown)}.")
    if count is None:
        start = throw_command(fitting[0], waiting)
        counts = (link(str(each), f"{start}{each}") for each in FINGERS)
        raise Refused(f"A hand shows 0 to 5 fingers: {start}{listed(counts, 'or')}.")
    conflict, ask = fitting[0]
    echo = f"You hide {counted(count, 'finger')}"
    echo += f" for {me.name}" if turn.session_id and turn.session.character != me.id else ""
    echo += f" against {conflict.names[ask.against]}" if ask.against and (made or waiting[1:]) else ""
    lifecycle.answer(turn, conflict, ask, count, f"{echo}.")


def _throws_made(turn: Turn) -> list[OwedAnswer]:
    return [
        (conflict, ask)
        for conflict in turn.where(CONFLICTS_BY_PARTY, turn.me.id)
        for ask in system_of(turn, conflict).asks(conflict)
        if (ask.who, ask.wants) == (turn.me.id, Wants.THROW) and ask.key in conflict.answers
    ]


def _throws_called(typed: str, waiting: list[OwedAnswer], made: list[OwedAnswer]) -> list[OwedAnswer]:
    """The owed throws that a name means. The name of one already made is refused, not matched loosely."""
    named = matches(f"#{typed}" if typed[:1].isdecimal() else typed, [*waiting, *made], addresses)
    if fitting := [(conflict, ask) for conflict, ask in named if ask.key not in conflict.answers]:
        return fitting
    why = f'You owe no throw against "{excerpt(typed)}".'
    if named:
        why = f"Your throw against {addresses(named[0])[0]} is made, and cannot be changed."
    owing = listed(f"against {addresses(owed_answer)[0]}" for owed_answer in waiting)
    raise Refused(f"{why} You have yet to throw {owing}: {_each(waiting, waiting, ANY_FINGERS)}.")


def _each(throws: list[OwedAnswer], waiting: list[OwedAnswer], fingers: str) -> str:
    return listed((link(throw_command(owed_answer, waiting) + fingers) for owed_answer in throws), "or")


def hint_at_throw(turn: Turn, line: str) -> bool:
    """A bare number is not thrown, since a throw cannot be taken back."""
    if line.lower() in _FINGERS and (waiting := owed_answers(turn, turn.me.id, Wants.THROW)):
        raise Refused(f"{HUH}\nTo throw that, type {_each(waiting, waiting, line)}.")
    return False
