"""What happens in rooms, for other features to act on."""

from collections.abc import Callable

import attrs

from throwdown.engine import Character, Exit, Room, Thing


@attrs.frozen
class BeforeExit:
    """The actor is about to take an exit. Refuse to stop them, but change nothing."""

    exit: Exit
    asking: bool = False  # they are not taking it: a feature wants to know whether they could


@attrs.define
class Attempting:
    """The actor tries to take an exit or pick up a thing. Unlike a refusal, `stopped` undoes nothing."""

    what: Exit | Thing
    stopped: bool = False


@attrs.frozen
class Succeeded:
    """Nothing stopped the attempt. The actor is about to leave by the exit, or has the thing."""

    what: Exit | Thing


@attrs.frozen
class Dropped:
    """The actor has come out of an exit, or put down a thing."""

    what: Exit | Thing


@attrs.frozen
class Moved:
    """A character has changed rooms, by any means."""

    character: Character
    origin: Room
    destination: Room
    way: Exit | None = None  # if they walked


@attrs.frozen
class RoomRemoved:
    """A room has just been deleted, and everyone has left it."""

    room: Room


@attrs.frozen
class BeforeHandover:
    """A thing is about to change hands. Refuse to stop it."""

    thing: Thing
    holder: int


@attrs.frozen
class HandedOver:
    """A thing has changed hands. A feature that keeps such things its own way may now take it in."""

    thing: Thing


@attrs.frozen
class InventoryItem:
    """Something carried that a feature keeps its own way, as gear is kept on a sheet."""

    name: str
    notes: Callable[[], list[str]]
    describe: Callable[[], str]
    unpack: Callable[[], Thing]  # makes it a thing in its holder's hands, or refuses


@attrs.frozen
class InventoryQuery:
    """Add what a character carries besides things."""

    character_id: int
    packed: list[InventoryItem] = attrs.Factory(list)


@attrs.frozen
class RoomSeen:
    """Someone looks at a room. Add lines to show under its description."""

    room: Room
    lines: list[str]
    viewer: Character | None = None


@attrs.frozen
class ThingSeen:
    """Someone looks at a thing. Add lines to show under its description."""

    thing: Thing
    lines: list[str]
    viewer: Character | None = None


@attrs.define
class CharacterSeen:
    """Someone looks at a character. Add lines under the description, empty it, or add to `carried`."""

    character: Character
    description: str
    lines: list[str]
    carried: list[str]
