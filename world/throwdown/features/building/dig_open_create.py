"""Making rooms, exits and things, and joining them up."""

from throwdown.engine import (
    EXITS_BY_ROOM,
    OBJECTS,
    Character,
    Exit,
    Refused,
    Room,
    Thing,
    Turn,
    command,
    in_person,
    names_of,
    playing,
)
from throwdown.features.building.limits import (
    BuildingSettings,
    checked_name,
    checked_names,
    coloured_name,
    require_within,
)
from throwdown.features.building.ownership import BUILD, claim, require_control, require_welcome
from throwdown.features.building.targets import Place, Target, tagged
from throwdown.features.rooms import exit_fault


def put_exit(turn: Turn, way: Exit) -> Exit:
    """Add or rewrite an exit, if its room has space for it and its names."""
    others = [other for other in turn.where(EXITS_BY_ROOM, way.room) if other.id != way.id]
    if fault := exit_fault(turn, names_of(way), (name for other in others for name in names_of(other))):
        raise Refused(fault)
    require_within(turn.settings(BuildingSettings).exits_per_room, len(others) + 1, "exits from one room")
    return turn.add(way)


def _open(turn: Turn, typed: str, origin: Room, destination: Room) -> None:
    require_control(turn, origin)
    require_welcome(turn, destination)
    if "," in typed:
        raise Refused("A comma comes only before the exit back. Aliases follow semicolons: North;n,South;s")
    name, *aliases = checked_names(turn, typed)
    way = put_exit(turn, Exit(turn.next_id(OBJECTS), name, origin.id, destination.id, tuple(aliases)))
    turn.tell(f"Exit {tagged(way)} leads from {origin.name} to {destination.name}.")


@command("@dig <name>[=[<exits:exit, exit back>]]", needs=(BUILD, in_person))
def dig(turn: Turn, name: str, exits: str = "") -> None:
    """Make a room, and if you like an exit to it and one back: `@dig Cellar=Down;d,Up;u`

    What follows a semicolon is an alias. The exit to it needs this room to be yours; from a public room
    you can make just the exit back: `@dig Cellar=,Up;u`
    """
    room = turn.add(Room(turn.next_id(OBJECTS), checked_name(turn, name)))
    claim(turn, room)
    turn.tell(f"Room created as #{room.id}.")
    there, _, back = exits.partition(",")
    if there.strip():
        _open(turn, there, turn.here, room)
    if back.strip():
        _open(turn, back, room, turn.here)


@command("@open <names:exit>=<room>,<back:exit back>", "@open <names:exit>=<room>", needs=(BUILD, in_person))
def open_exit(turn: Turn, names: str, room: Place, back: str = "") -> None:
    """Make an exit from here, and if you like one back: `@open North;n=#12,South;s`

    It can lead to a room of yours, or to a public one.
    """
    _open(turn, names, turn.here, room)
    if back:
        _open(turn, back, room, turn.here)


@command("@link <what:exit or me>=<room>", needs=(playing, in_person))
def link_to(turn: Turn, what: Target, room: Place) -> None:
    """Make a public room your home, with `@link me=here`. Builders also use it to re-aim an exit."""
    require_control(turn, what)
    require_welcome(turn, room)
    if isinstance(what, Character):
        turn.change(what, home=room.id)
        turn.tell(f"{room.name} is now home to {what.name}.")
    elif isinstance(what, Exit):
        turn.change(what, destination=room.id)
        turn.tell(f"{what.name} now leads to {tagged(room)}.")
    else:
        raise Refused("Only an exit, or a character's home, can be linked. To join two rooms, use @open.")


@command("@create <names:name>", needs=(BUILD,))
def create_thing(turn: Turn, names: str) -> None:
    """Make a thing to carry, drop or give: `@create Brass Key;key`"""
    name, *aliases = checked_names(turn, names)
    colours = coloured_name(turn, names)
    thing = turn.add(Thing(turn.next_id(OBJECTS), name, turn.me.id, tuple(aliases), coloured_name=colours))
    claim(turn, thing)
    turn.tell(f"Thing created as #{thing.id}. You are carrying it.")
