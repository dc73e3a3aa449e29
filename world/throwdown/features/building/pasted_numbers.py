"""In a script from PennMUSH's @decompile, `#12` is the other game's object, and never this game's.

Such a script starts each object with a comment that gives its number: `@@ Attic (#4012)`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import attrs

from throwdown.engine import Refused, Turn, object_number

QUIET_SECONDS = 10
"""A paste counts as over after this long with no line of it."""
_MOST_NUMBERS = 5000
_HEADING = re.compile(r"@@ .{1,200} \(#([0-9]{1,9})\)")


@attrs.frozen
class PastedNumbers:
    id: int  # the builder
    until: float
    coming: int | None  # the other game's number for the next object to be made
    made: dict[int, int]  # from its numbers to this game's


def _pasting(turn: Turn) -> PastedNumbers | None:
    found = turn.find(PastedNumbers, turn.actor)
    return found if found and found.until > turn.now else None


def note_heading(turn: Turn, line: str) -> bool:
    """Takes no line: `@@` goes on to do nothing, as usual."""
    if line.startswith("@@ ") and (heading := _HEADING.fullmatch(line)):
        made = earlier.made if (earlier := _pasting(turn)) else {}
        turn.add(PastedNumbers(turn.me.id, turn.now + QUIET_SECONDS, int(heading[1]), made))
    return False


def note_edit(turn: Turn, made: int | None) -> None:
    """`made` is the object that the edit has made, if any."""
    if (paste := _pasting(turn)) is None:
        return
    if made is not None and paste.coming is not None and len(paste.made) < _MOST_NUMBERS:
        paste = attrs.evolve(paste, coming=None, made=paste.made | {paste.coming: made})
    turn.add(attrs.evolve(paste, until=turn.now + QUIET_SECONDS))


@contextmanager
def own_numbers(turn: Turn) -> Iterator[None]:
    """For a command that runs another, and names the object to it by this game's number."""
    paste = _pasting(turn)
    turn.delete(paste)
    yield
    if paste:
        turn.add(attrs.evolve(paste, until=turn.now + QUIET_SECONDS))


def meant_number(turn: Turn, typed: str) -> int | None:
    """The number in this game of the object that `#12` means."""
    if (number := object_number(typed)) is None or (paste := _pasting(turn)) is None:
        return number
    if number not in paste.made:
        raise Refused(
            f"In this script, #{number} is another game's object, which it has not built here. Give a name"
            f" instead. For this game's #{number}, wait {QUIET_SECONDS} seconds."
        )
    return paste.made[number]
