"""tt and mutter. Both are whispers to blocks, gags and reports, and only what is overheard is logged."""

import re

from throwdown.engine import (
    Audience,
    Kind,
    Mark,
    Message,
    Nearby,
    Prose,
    Refused,
    Turn,
    check_length,
    command,
    in_person,
    logged_in,
    named_first,
    plain,
)
from throwdown.features.places.seats import place_of, seating
from throwdown.features.safety import blocked_by_name
from throwdown.features.speech import quoted, voiced

TABLE = Mark("<Table>")

_LONGEST_MUTTER = 4000
_GAPS = re.compile(r"\.\.\.(?: \.\.\.)+")


def _my_table(turn: Turn) -> tuple[str, Audience]:
    """The actor's place, and the others there. Whispering to someone you have blocked would be refused."""
    in_person(turn)
    if not (place := place_of(turn, turn.me)):
        raise Refused("You are not at any place, so nobody heard that. Type places, then sit <place>.")
    others = (one for one in seating(turn, turn.here)[place] if not blocked_by_name(turn, one))
    return place, frozenset(one.id for one in others) - {turn.me.id}


def _whisper(turn: Turn, text: str, to: Audience) -> None:
    turn.send(Message(text, Kind.WHISPER, turn.me, origin=turn.place), to | {turn.me.id})


@command("tt <text>", needs=(logged_in,))
def table_talk(turn: Turn, text: Prose) -> None:
    """Talk to those at your place alone. Start with `:` to pose. It stays out of scene logs."""
    _, others = _my_table(turn)
    _whisper(turn, f"{turn.mark(TABLE)} {voiced(turn.me.name, text)}", others)


def _overheard(turn: Turn, text: str) -> str:
    """About a third of the words, and never more than half."""
    words = plain(text).split()
    caught = [index for index in range(len(words)) if turn.dice.randint(1, 3) == 1]
    kept = set(caught[: len(words) // 2])
    return _GAPS.sub("...", " ".join(word if index in kept else "..." for index, word in enumerate(words)))


@command("mutter <who>=<text>", "mutter <text>", needs=(logged_in,), aliases=("mutter/tt",))
def mutter(turn: Turn, text: Prose, who: Nearby | None = None) -> None:
    """Speak low to someone, or with no name to your table. The rest of the room catches some of the words.

    You are shown what they caught, and only that goes in a scene's log.
    """
    check_length(len(text), _LONGEST_MUTTER, "a mutter")
    me = turn.me
    label, listeners = (who.name, frozenset([who.id])) if who else _unnamed_listeners(turn, text)
    start = f"{me.name} mutters to {label},"
    _whisper(turn, f"{start} {quoted(text)}", listeners)
    caught = quoted(_overheard(turn, text))
    bystanders = turn.audience(turn.place) - listeners - {me.id}
    turn.send(Message(f"{start} {caught}", Kind.POSE, me, turn.place), bystanders)
    turn.tell(f"The room catches: {caught}")


def _unnamed_listeners(turn: Turn, text: str) -> tuple[str, Audience]:
    if named_first(turn, text) or text.endswith("=") or not place_of(turn, turn.me):
        raise Refused("Nobody heard that. Say who it is for: mutter <who>=<text>")
    place, others = _my_table(turn)
    return f"those at {place}", others
