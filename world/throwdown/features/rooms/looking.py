"""Seeing rooms, people and things."""

from throwdown.engine import (
    EXITS_BY_ROOM,
    THINGS_BY_HOLDER,
    Character,
    Exit,
    Object,
    Role,
    Room,
    Thing,
    Turn,
    Verbatim,
    command,
    heading,
    lines,
    link,
    strong,
    visiting,
)
from throwdown.engine.arguments import among, find_visible, in_sight
from throwdown.engine.names import matches
from throwdown.features.rooms.events import Describing, Labelling

_MOST_LISTED = 60


@command("look at <what>", "look [<what>]", needs=(visiting,), aliases=("l",))
def look(turn: Turn, what: Verbatim = "here") -> None:
    """Look at the room, or at someone or something in it."""
    details = turn.here.details
    found = [] if what.lower() in ("me", "here") else matches(what, details, lambda name: (name,))
    if found and not among(turn, what, in_sight(turn), exact=found[0].lower() == what.lower()):
        turn.tell(lines(*(details[name] for name in found)))
    else:
        turn.tell(view(turn, find_visible(turn, what), turn.me))


def view(turn: Turn, subject: Object, viewer: Character) -> str:
    title = f"{subject.name} (#{subject.id})" if viewer.role >= Role.BUILDER else subject.name
    more = turn.announce(Describing(subject, viewer)).lines
    if isinstance(subject, Room):
        return lines(heading(title), subject.description, *more, *_contents(turn, subject, viewer))
    if isinstance(subject, Exit) and not subject.description:
        return lines(strong(title), f"It leads to {turn.get(Room, subject.destination).name}.", *more)
    carried = turn.where(THINGS_BY_HOLDER, subject.id)
    description = subject.description or "You see nothing special."
    return lines(strong(title), description, *more, _listing("Carrying", [thing.name for thing in carried]))


def _contents(turn: Turn, room: Room, viewer: Character) -> list[str]:
    people = [one.name for one in turn.company(room.id, viewer) if one.id != viewer.id]
    things = [thing.name for thing in turn.where(THINGS_BY_HOLDER, room.id)]
    exits = [
        link(way.name) + (f" <{way.aliases[0]}>" if way.aliases else "")
        for way in turn.where(EXITS_BY_ROOM, room.id)
    ]
    return [
        _listing("Look closer", list(room.details), look=True),
        _listing("Here", people, look=True),
        _listing("You see", things, look=True),
        _listing("Obvious exits", exits),
    ]


def _listing(label: str, names: list[str], *, look: bool = False) -> str:
    shown = [link(name, f"look {name}") if look else name for name in names[:_MOST_LISTED]]
    if len(names) > len(shown):
        shown.append(f"and {len(names) - len(shown):,} more")
    return f"{strong(label + ':')} {', '.join(shown)}" if shown else ""


def label(turn: Turn, thing: Thing) -> str:
    notes = turn.announce(Labelling(thing)).notes
    return link(thing.name, f"look #{thing.id}") + (f" ({', '.join(notes)})" if notes else "")


@command("inventory", needs=(visiting,), aliases=("i", "inv"))
def inventory(turn: Turn) -> None:
    """List what you carry."""
    carried = [f"  {label(turn, thing)}" for thing in turn.where(THINGS_BY_HOLDER, turn.me.id)]
    turn.tell(lines("You are carrying:", *carried) if carried else "You are carrying nothing.")
