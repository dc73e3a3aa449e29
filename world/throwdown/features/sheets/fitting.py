"""Whether the world files still fit the sheets, at a start or a reload."""

from throwdown.engine import Character, DataLoaded, Role, Turn
from throwdown.features.sheets.keeping import own_sheet
from throwdown.features.sheets.model import OwnSheet, StartingSheet, rulebook
from throwdown.rules.sheet import newcomer_sheet

_MOST_NAMED = 10


def check_fit(turn: Turn, _: DataLoaded) -> None:
    _renew_starting_sheet(turn)


def _renew_starting_sheet(turn: Turn) -> None:
    """A change to the newcomers' archetype is for those yet to come. Everyone else keeps what they had."""
    old, new = turn.find(StartingSheet, 0), StartingSheet(0, newcomer_sheet(rulebook(turn)))
    if old == new:
        return
    for character in turn.all(Character) if old else ():
        # An owner's unused sheet must not stand in the way of replacing the starter world.
        if character.role not in (Role.GUEST, Role.OWNER) and not turn.find(OwnSheet, character.id):
            turn.add(own_sheet(turn, character.id))
    turn.add(new)
