"""How much can be built, and what it can be called."""

from typing import ClassVar

import attrs

from throwdown.engine import Amount, Count, Refused, Turn, fold, plain, prose
from throwdown.features.rooms import name_fault
from throwdown.features.safety import for_display


@attrs.frozen
class BuildingSettings:
    SECTION: ClassVar[str] = "building"
    undestroy_days: Amount
    description_length: Count
    objects_per_builder: Count
    exits_per_room: Count
    details_per_room: Count
    names_per_list: Count


def require_within(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise Refused(f"That would make {count:,} {what}, and the limit is {limit:,}.")


def checked_description(turn: Turn, text: str) -> str:
    return checked_text(turn, text, turn.settings(BuildingSettings).description_length)


def checked_text(turn: Turn, text: str, limit: int) -> str:
    require_within(limit, len(text), "characters")
    return for_display(turn, text, limit)


def checked_name(turn: Turn, name: str) -> str:
    """Without any colours."""
    name = plain(prose(turn, name)).strip()
    if fault := name_fault(name):
        raise Refused(fault)
    if turn.signed(name, turn.me) != name:
        raise Refused("That name would pass for a line from the game.")
    if ";" in name:
        raise Refused("A semicolon starts an alias, and only exits and things have those. Give one name.")
    return for_display(turn, name, len(name))


def coloured_name(turn: Turn, typed: str) -> str:
    """The first of `%xrRuby%xn;gem`, if it has any colour."""
    name = prose(turn, next(filter(str.strip, typed.split(";")), "").strip())
    return "" if name == plain(name) else name


def checked_names(turn: Turn, typed: str) -> list[str]:
    """`North;n` as a list, with each name once."""
    parts = [part.strip() for part in typed.split(";") if part.strip()] or [""]
    require_within(turn.settings(BuildingSettings).names_per_list, len(parts) - 1, "aliases")
    names: dict[str, str] = {}
    for part in parts:
        name = checked_name(turn, part)
        names.setdefault(fold(name), name)
    return list(names.values())
