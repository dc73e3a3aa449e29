"""Names, descriptions, details and flags."""

import attrs

from throwdown.engine import (
    EXITS_BY_ROOM,
    Character,
    Description,
    Exit,
    Refused,
    Room,
    Thing,
    Turn,
    among,
    choose_word,
    command,
    fold,
    in_person,
    listed,
    playing,
    unquoted,
)
from throwdown.features.accounts import free_name
from throwdown.features.building.dig_open_create import put_exit
from throwdown.features.building.limits import (
    BuildingSettings,
    checked_description,
    checked_name,
    checked_names,
    coloured_name,
    require_within,
)
from throwdown.features.building.ownership import BUILD, CHANGE_PLAYERS, MOVE_START, require_control
from throwdown.features.building.targets import Place, Target, tagged
from throwdown.features.people import set_aliases
from throwdown.features.rooms import FLAGS, make_start
from throwdown.features.safety import for_display
from throwdown.features.scenes import TemporaryRoom


@command("@desc <what>=[<text>]", needs=(playing,), aliases=("@describe",))
def describe(turn: Turn, what: Target, text: Description = "") -> None:
    """Set what people see when they look: `@desc me=Tall, and short of sleep.`"""
    require_control(turn, what)
    turn.change(what, description=checked_description(turn, text))
    turn.tell("Description Set.")


@command("@name <what>=<name>", needs=(BUILD,))
def rename(turn: Turn, what: Target, name: str) -> None:
    """Rename a room, exit or thing. An admin can rename a player: `@name *Bo=Beau`"""
    require_control(turn, what)
    if isinstance(what, Character):
        _rename_character(turn, what, name)
    elif isinstance(what, Room):
        turn.change(what, name=checked_name(turn, name))
    else:
        first, *aliases = checked_names(turn, name)
        renamed = attrs.evolve(what, name=first, aliases=tuple(aliases) or what.aliases)
        _put(turn, renamed)
        if isinstance(renamed, Thing):
            turn.change(renamed, coloured_name=coloured_name(turn, name))
    turn.tell(f"{tagged(what)} is now called {turn.get(type(what), what.id).name}.")


def _rename_character(turn: Turn, character: Character, typed: str) -> None:
    if character.account is not None:
        CHANGE_PLAYERS(turn)
    renamed = turn.change(character, name=free_name(turn, unquoted(typed), owner=character))
    if character.id != turn.actor:
        turn.notify(character.id, f"Staff have renamed you. From now on, connect as {renamed.name}.")


@command("@alias <what>=[<aliases>]", needs=(playing,))
def alias(turn: Turn, what: Target, aliases: str = "") -> None:
    """Give yourself a short name that works wherever your name does: `@alias me=Mo`

    Builders also use it on an exit or a thing: `@alias North=n;no`. Nothing after the = removes them.
    """
    require_control(turn, what)
    if isinstance(what, Room):
        raise Refused("A room has no aliases. Its exits do.")
    aliases = aliases.replace(",", ";")
    if isinstance(what, Character):
        typed = [for_display(turn, name.strip()) for name in aliases.split(";") if name.strip()]
        names = list(set_aliases(turn, what, typed).aliases)
    else:
        names = checked_names(turn, f"{what.name};{aliases}")[1:]
        _put(turn, attrs.evolve(what, aliases=tuple(names)))
    turn.tell(f"{what.name} also answers to {listed(names)}." if names else f"{what.name} has no alias now.")


def _put(turn: Turn, what: Exit | Thing) -> None:
    if isinstance(what, Exit):
        put_exit(turn, what)
    else:
        turn.add(what)


@command("@detail <name>=[<text>]", needs=(BUILD, in_person))
def detail(turn: Turn, name: str, text: Description = "") -> None:
    """Give this room something to look at: `@detail mural=A whale, badly drawn.` No text removes it."""
    room = turn.here
    require_control(turn, room)
    details = dict(room.details)
    if text:
        name = next((old for old in details if fold(old) == fold(name)), None) or checked_name(turn, name)
        if ways := among(turn, name, turn.where(EXITS_BY_ROOM, room.id), exact=True):
            raise Refused(f"Looking at that shows an exit. To describe it: @desc #{ways[0].id}=<text>")
        details[name] = checked_description(turn, text)
        require_within(turn.settings(BuildingSettings).details_per_room, len(details), "details in one room")
    else:
        name = choose_word(name, details, "detail")
        del details[name]
    turn.change(room, details=details)
    turn.tell(f'Detail "{name}" {"Set" if text else "removed"}.')


@command("@flag <room>=<flags:flag or !flag>", needs=(BUILD, in_person), aliases=("@set",))
def flag(turn: Turn, room: Place, flags: str) -> None:
    """Set or clear a room's flags: `@flag here=safe !private`

    safe: no fights. practice: no lasting harm. ooc: outside the story. private: not shown in lists of
    who is where. public: anyone may live here, and any builder may link or teleport to it.
    outdoors: shows the weather. residential: players' own rooms may open off it.
    An admin can also set start, where new characters arrive.
    """
    require_control(turn, room)
    for word in flags.replace(",", " ").replace("! ", "!").split():
        name = choose_word(word.removeprefix("!"), (*FLAGS, "start"), "flag")
        _set_flag(turn, turn.get(Room, room.id), name, on=not word.startswith("!"))
    turn.tell(f"Flags of {tagged(room)}: {flags_of(turn.get(Room, room.id)) or 'none'}.")


def _set_flag(turn: Turn, room: Room, name: str, *, on: bool) -> None:
    if name != "start":
        turn.change(room, flags=room.flags | {name} if on else room.flags - {name})
    elif turn.find(TemporaryRoom, room.id):
        raise Refused("That room ends with its scene, so it cannot be the start.")
    elif on:
        MOVE_START(turn)
        make_start(turn, room)
    else:
        raise Refused("The game needs a start room. Set start on another, and it leaves this one.")


def flags_of(room: Room) -> str:
    return ", ".join(sorted(room.flags))
