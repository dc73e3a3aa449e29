"""@decompile: an object as the lines that would build it again."""

from collections.abc import Iterator

import attrs

from throwdown.engine import EXITS_BY_ROOM, Character, Exit, Page, Refused, Room, Turn, command, lines
from throwdown.features.building.attributes import attributes_of
from throwdown.features.building.edits import Built
from throwdown.features.building.locks import ObjectLock
from throwdown.features.building.ownership import BUILD, require_control
from throwdown.features.building.set_flag import flags_of
from throwdown.features.building.succ_fail import MESSAGES
from throwdown.features.building.targets import Target
from throwdown.features.building.to_markup import typed_form
from throwdown.features.locks import lock_source


@attrs.frozen
class Decompiling:
    """Add the lines that give an object what your feature keeps on it. They follow all the others."""

    what: Built
    called: str  # what those lines call it
    lines: list[str]


def _called(what: Built) -> str:
    return "here" if isinstance(what, Room) else what.name


def _script(turn: Turn, what: Built) -> Iterator[str]:
    called = _called(what)
    if isinstance(what, Room):
        yield f"@dig/teleport {typed_form(what.shown)}"
        yield from (f"@detail {name}={typed_form(text)}" for name, text in what.details.items())
    else:
        names = ";".join((typed_form(what.shown), *what.aliases))
        yield f"@open {names}" if isinstance(what, Exit) else f"@create {names}"
    if isinstance(what, Exit) and what.linked:
        yield f"@link {called}=#{what.destination}"
    if what.description:
        yield f"@desc {called}={typed_form(what.description)}"
    if flags := [flag for flag in flags_of(what).split(", ") if flag not in ("", "start")]:
        yield f"@set {called}={' '.join(flags)}"
    if lock := turn.find(ObjectLock, what.id):
        yield f"@lock {called}={lock_source(turn, lock.lock) if lock.lock.keys or lock.lock.parts else '#0'}"
    for name, value in attributes_of(turn, what.id).items():
        yield f"{'@' if name in MESSAGES else '&'}{name} {called}={typed_form(value)}"


@command("@decompile <what>[=<page>]", needs=(BUILD,))
def decompile(turn: Turn, what: Target, page: int = 1) -> None:
    """Show the lines that would build a copy of a thing, an exit, or a room with its exits."""
    if isinstance(what, Character):
        raise Refused("Only rooms, exits and things can be decompiled. For a character: examine <name>")
    require_control(turn, what)
    parts = [what, *turn.where(EXITS_BY_ROOM, what.id)]
    script = [line for one in parts for line in _script(turn, one)]
    for one in parts:
        turn.emit_event(Decompiling(one, _called(one), script))
    shown = Page(page, len(script), f"@decompile #{what.id}={{}}")
    turn.tell(lines(*shown.of(script), shown.footer))
