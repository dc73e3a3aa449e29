"""From what a player typed to the rulebook's names. Each refuses with the nearest valid choices."""

from typing import Annotated

from throwdown.engine import Refused, Turn, choose_word, matches
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import find_stat
from throwdown.rulesets.published.sheet import Sheet, gear_names


def find_skill(turn: Turn, typed: str) -> str:
    return choose_word(typed, rulebook(turn).skills, "skill")


def find_trait(turn: Turn, typed: str) -> str:
    return choose_word(typed, rulebook(turn).traits, "trait")


def find_gear_kind(turn: Turn, typed: str) -> str:
    return choose_word(typed, rulebook(turn).gear, "gear")


def find_rank(turn: Turn, typed: str) -> str:
    return choose_word(typed, rulebook(turn).ranks, "rank")


def find_clearance(turn: Turn, typed: str) -> str:
    book = rulebook(turn)
    return choose_word(typed, book.clearances, book.words.clearance)


def means_none(typed: str) -> bool:
    return typed.lower() in ("none", "untrained")


def slots_called(sheet: Sheet, typed: str) -> list[int]:
    """The pieces of gear that a name could mean. Of several of one kind, that is the first, or `pistol 2`."""
    names = gear_names(sheet)
    found = matches(typed, range(len(names)), lambda slot: (names[slot],))
    return found[:1] if len({sheet.gear[slot].kind for slot in found}) == 1 else found


def find_slot(sheet: Sheet, typed: str) -> int:
    """The one piece of a sheet's gear that was meant."""
    if not sheet.gear:
        raise Refused("There is no gear on that sheet.")
    if len(found := slots_called(sheet, typed)) == 1:
        return found[0]
    names = gear_names(sheet)
    return names.index(choose_word(typed, names, "carried gear"))


SkillName = Annotated[str, find_skill]
StatName = Annotated[str, find_stat]
TraitName = Annotated[str, find_trait]
GearName = Annotated[str, find_gear_kind]
ClearanceName = Annotated[str, find_clearance]
