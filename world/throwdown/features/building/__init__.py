"""Changing the world from inside it."""

from throwdown.engine import (
    OBJECTS,
    Character,
    Power,
    Prose,
    Refused,
    Registry,
    Role,
    Room,
    Someone,
    Turn,
    Visible,
    command,
    playing,
    signed,
)
from throwdown.engine.arguments import object_number
from throwdown.features.rooms import move

BUILD = Power("build", Role.BUILDER)
MOVE_OTHERS = Power("move other people", Role.GM)


@command("@desc <what>=[<text>]", needs=(playing,), aliases=("@describe",))
def describe(turn: Turn, what: Visible, text: Prose = "") -> None:
    """Set what people see when they look: `@desc me=Tall, and short of sleep.`"""
    if what.id != turn.me.id:
        BUILD(turn)
    turn.change(what, description=signed(text, turn.me.name))
    turn.tell("Description Set.")


@command("@dig <name>", needs=(BUILD,))
def dig(turn: Turn, name: str) -> None:
    """Make a room."""
    turn.tell(f"Room created as #{turn.add(Room(turn.next_id(OBJECTS), name)).id}.")


@command("@tel [<who>=]<where>", needs=(BUILD,), aliases=("@teleport",))
def teleport(turn: Turn, where: str, who: Someone | None = None) -> None:
    """Go, or send someone, straight to a room."""
    traveller: Character = who or turn.me
    if traveller.id != turn.me.id:
        MOVE_OTHERS(turn)
    if (room := turn.find(Room, object_number(where))) is None:
        raise Refused("Name the room by its number, such as #12.")
    move(turn, traveller, room)
    turn.tell("Teleported.")


def install(registry: Registry) -> None:
    registry.commands("Building", describe, dig, teleport)
