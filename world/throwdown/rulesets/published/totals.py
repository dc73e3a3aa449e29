"""The trait total that each side brings to a challenge, with its parts."""

from collections.abc import Iterable
from enum import Enum
from typing import Final

import attrs

from throwdown.rulesets.published.book import Rulebook
from throwdown.rulesets.published.dice import PIPS_PER_DIE
from throwdown.rulesets.published.errors import RuleError
from throwdown.rulesets.published.gear import Gear, abilities_of
from throwdown.rulesets.published.health import wound_band
from throwdown.rulesets.published.sheet import Sheet, can_use, dice_in, require_usable
from throwdown.words import listed


class Pick(Enum):
    BEST = "best"


BEST: Final = Pick.BEST
"""Leaves the choice of a trait or gear to the rules. None chooses to use none."""


@attrs.frozen
class Part:
    label: str
    bonus: int | None  # None for `no trait` and `no gear`
    from_gear: bool = False

    def __str__(self) -> str:
        return self.label if self.bonus is None else f"{self.label} {self.bonus:+}"


@attrs.frozen
class Side:
    skill: str
    trait: str | None
    slot: int | None  # of the gear used
    parts: tuple[Part, ...]
    hidden: bool = False  # only its total and skill are shown

    @property
    def total(self) -> int:
        return _sum(self.parts)

    @property
    def gear_bonus(self) -> int:
        return _sum(part for part in self.parts if part.from_gear)

    def plus(self, label: str, bonus: int) -> "Side":
        """With a one-off bonus, such as a GM's."""
        return attrs.evolve(self, parts=(*self.parts, Part(label, bonus)))

    def __str__(self) -> str:
        """`+5: Blaster +3, Quick +1, Laser Pistol (Red) +1`"""
        return f"{self.total:+}: {self.skill if self.hidden else ', '.join(map(str, self.parts))}"


def side_for(
    book: Rulebook, sheet: Sheet, skill: str, trait: str | Pick | None = BEST, slot: int | Pick | None = BEST
) -> Side:
    """Add up one side, refusing a choice that does not suit the skill. Stowed gear serves if named."""
    require_usable(book, sheet, skill)
    trait = best_trait(book, sheet, skill) if trait is BEST else trait
    slot = best_gear(book, sheet, skill) if slot is BEST else slot
    if trait is not None and trait not in (traits := suitable_traits(book, sheet, skill)):
        raise RuleError(
            f"{trait} does not help with {skill} here. Use {listed([*traits, 'no trait'], 'or')}."
        )
    if slot is not None and slot not in (slots := suitable_gear(book, sheet, skill)):
        fault = "is broken" if sheet.gear[slot].broken else f"does not suit {skill}"
        choices = dict.fromkeys([*(sheet.gear[other].kind for other in slots), "no gear"])
        raise RuleError(f"The {sheet.gear[slot].kind} {fault}. Use {listed(choices, 'or')}.")
    training = sheet.skills.get(skill)
    parts = [
        Part(skill, book.ranks[training.rank].bonus if training else 0),
        Part("no trait", None) if trait is None else Part(trait, book.traits[trait].bonus),
        *([Part("no gear", None)] if slot is None else _gear_parts(book, sheet.gear[slot])),
    ]
    if penalty := wound_band(book, sheet).penalty:
        parts.append(Part("wounds", -penalty))
    return Side(skill, trait, slot, tuple(parts))


def defences(book: Rulebook, sheet: Sheet, against: str) -> list[str]:
    """The skills with which this sheet can oppose a skill. There is always one."""
    return [skill for skill in book.skills[against].defences if can_use(book, sheet, skill)]


def edge(book: Rulebook, attacker: Sheet, skill: str, defender: Sheet, defence: str) -> int:
    """The full dice by which the attacker's unwounded skill is the better. Negative for the defender's."""
    return int(
        (dice_in(book, attacker, skill).in_pips - dice_in(book, defender, defence).in_pips) / PIPS_PER_DIE
    )


def best_defence(book: Rulebook, sheet: Sheet, against: str, attacker: Sheet | None = None) -> Side:
    """Given the `attacker`, it counts the edge too."""
    sides = (side_for(book, sheet, skill) for skill in defences(book, sheet, against))
    return max(
        sides,
        key=lambda side: side.total - (edge(book, attacker, against, sheet, side.skill) if attacker else 0),
    )


def suitable_traits(book: Rulebook, sheet: Sheet, skill: str) -> list[str]:
    return [trait for trait in sheet.traits if skill in book.traits[trait].skills]


def suitable_gear(book: Rulebook, sheet: Sheet, skill: str) -> list[int]:
    return [
        slot
        for slot, gear in enumerate(sheet.gear)
        if not gear.broken and skill in book.gear[gear.kind].skills
    ]


def best_trait(book: Rulebook, sheet: Sheet, skill: str) -> str | None:
    return max(suitable_traits(book, sheet, skill), key=lambda trait: book.traits[trait].bonus, default=None)


def best_gear(book: Rulebook, sheet: Sheet, skill: str) -> int | None:
    slots = [slot for slot in suitable_gear(book, sheet, skill) if not sheet.gear[slot].stowed]
    return max(slots, key=lambda slot: _sum(_gear_parts(book, sheet.gear[slot])), default=None)


def _gear_parts(book: Rulebook, gear: Gear) -> list[Part]:
    return [
        Part(f"{gear.kind} ({gear.clearance})", book.clearances[gear.clearance].bonus, from_gear=True),
        *(Part(each.name, each.bonus, from_gear=True) for each in abilities_of(book, gear) if each.bonus),
    ]


def _sum(parts: Iterable[Part]) -> int:
    return sum(part.bonus or 0 for part in parts)
