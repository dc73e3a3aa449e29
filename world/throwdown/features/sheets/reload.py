"""@reload, and what new world files mean for the sheet that newcomers get."""

from throwdown.engine import (
    Character,
    DataLoaded,
    Power,
    Problems,
    Refused,
    Role,
    Turn,
    command,
    counted,
    lines,
)
from throwdown.features.rooms import Map
from throwdown.features.sheets.model import BeforeRulesChange, OwnSheet, RulesReloaded, StartingSheet, ruleset
from throwdown.features.sheets.storage import own_sheet

RELOAD = Power("reload the world files", Role.ADMIN)


@command("@reload", needs=(RELOAD,))
def reload(turn: Turn) -> None:
    """Read the game's world files again. If they have mistakes, you see them all and nothing changes.

    Settings are read by @restart. Rooms are made from rooms.toml only when a game is new.
    """
    before, rooms = ruleset(turn), turn.data(Map)
    try:
        turn.reload_data()
    except Problems as problems:
        found = counted(len(problems.lines), "mistake")
        raise Refused(
            lines(f"Nothing was reloaded. The world files have {found}:", *problems.lines)
        ) from None
    turn.emit_event(BeforeRulesChange(before))
    turn.emit_event(RulesReloaded())
    turn.tell("The world files are reloaded.")
    if turn.data(Map) != rooms:
        turn.tell("rooms.toml changes no room once a game has begun. Build here, or use throwdown import.")


def renew_starting_sheet(turn: Turn, _: DataLoaded) -> None:
    """A change to the newcomers' archetype is for those yet to come. Everyone else keeps what they had."""
    old, new = turn.find(StartingSheet, 0), StartingSheet(0, ruleset(turn).new_sheet())
    if old == new:
        return
    for character in turn.all(Character) if old else ():
        # An owner's unused sheet must not stand in the way of replacing the starter world.
        if character.role not in (Role.GUEST, Role.OWNER) and not turn.find(OwnSheet, character.id):
            turn.add(own_sheet(turn, character.id))
    turn.add(new)
