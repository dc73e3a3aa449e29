"""From what a player typed to the ruleset's names. Each refuses with the nearest valid choices."""

from collections.abc import Iterable, Mapping

from throwdown.engine import Turn, choose_word, listed
from throwdown.features.sheets.model import ruleset


def find_stat(turn: Turn, typed: str) -> str:
    return choose_word(typed, ruleset(turn).stats, "skill or attribute")


def find_clearance(turn: Turn, typed: str) -> str:
    return choose_word(typed, ruleset(turn).clearances, "clearance")


def find_entry(typed: str, choices: Mapping[str, Iterable[str]]) -> tuple[str, str]:
    """One name from several lists, with the noun that its list is under."""
    nouns = {name: noun for noun, names in reversed(list(choices.items())) for name in names}
    name = choose_word(typed, nouns, listed(choices, "or"))
    return nouns[name], name
