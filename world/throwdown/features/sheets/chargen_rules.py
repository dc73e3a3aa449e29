"""What a ruleset says about making and improving sheets. Subclass `ChargenRules`, and offer it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic

import attrs

from throwdown.engine import Turn
from throwdown.features.sheets.model import OwnSheet
from throwdown.ruleset import Budget, NpcTemplate, Purchase, S


@attrs.frozen
class DraftChoice:
    """One thing to set in a draft. A form runs `command` with `fields`, and a value in `slot`."""

    name: str
    section: str
    value: str
    options: Sequence[str]  # empty where any text will do
    command: str
    slot: str
    fields: Mapping[str, str] = attrs.Factory(dict)
    entries: Sequence[str] = ()  # of a list. `+chargen/remove` takes one out, by the same slot


@attrs.frozen
class XpOffer:
    """`+xp/spend <name>[=<value>]`, and its price. A part in <angle brackets> is the player's to fill in."""

    label: str
    cost: int
    name: str
    value: str = ""
    options: Sequence[str] | None = None  # for that part, unless any text will do


class ChargenRules(ABC, Generic[S]):
    editing = "+chargen/set, /add and /remove"  # the ruleset's commands that change a draft

    @abstractmethod
    def archetypes(self, turn: Turn) -> Mapping[str, NpcTemplate]: ...

    @abstractmethod
    def start(self, turn: Turn, archetype: str = "") -> S:
        """An archetype's sheet, or one with all of the points to spend."""

    @abstractmethod
    def is_archetype(self, turn: Turn, draft: S) -> bool: ...

    @abstractmethod
    def budgets(self, turn: Turn, draft: S) -> list[Budget]: ...

    @abstractmethod
    def choices(self, turn: Turn, draft: S) -> list[DraftChoice]: ...

    @abstractmethod
    def faults(self, turn: Turn, own: OwnSheet[S, Any], draft: S) -> list[str]:
        """What keeps a draft from replacing this character's sheet."""

    @abstractmethod
    def finished(self, turn: Turn, sheet: S, kit: Sequence[Any], draft: S) -> S:
        """A sheet once its draft is applied, and its starting kit is traded in."""

    @abstractmethod
    def offers(self, turn: Turn, sheet: S) -> list[XpOffer]: ...

    @abstractmethod
    def purchase(self, turn: Turn, sheet: S, name: str, value: str) -> Purchase:
        """What `+xp/spend` would buy, given the words as they were typed."""


def chargen_rules(turn: Turn) -> ChargenRules[Any]:
    found: ChargenRules[Any] = turn.offered(ChargenRules)[-1]  # type: ignore[type-abstract]
    return found
