"""A sheet's sections."""

from throwdown.ruleset import Cell, Section
from throwdown.rulesets.published.book import GearKind, Rulebook, Trait
from throwdown.rulesets.published.gear import Gear, tabs_left
from throwdown.rulesets.published.sheet import Sheet, dice_in, gear_names

TRAIT_HEADERS = ("Trait", "Bonus", "Suits")


def view(book: Rulebook, sheet: Sheet) -> list[Section]:
    clearance = Cell(sheet.clearance, colour=book.clearances[sheet.clearance].colour)
    return [
        Section("", (), [(book.words.of("Clearance"), clearance)], public=True),
        _stats(book, sheet),
        Section("Traits", TRAIT_HEADERS, [trait_row(book.traits[name]) for name in sheet.traits]),
        gear_section(book, sheet),
    ]


def _stats(book: Rulebook, sheet: Sheet) -> Section:
    """Each attribute, and beside it the trained skills that come from it, best first."""
    best_first = sorted(sheet.skills.items(), key=lambda item: item[1].dice, reverse=True)
    rows: list[list[str | Cell]] = []
    for attribute in book.attributes:
        skills: list[list[str | Cell]] = [
            [Cell(name, f"+skill {name}"), str(each.dice), f"{each.rank} {book.ranks[each.rank].bonus:+}"]
            for name, each in best_first
            if book.skills[name].attribute == attribute
        ]
        first, *others = skills or [["", "", ""]]
        rows.append([attribute, str(dice_in(book, sheet, attribute)), *first])
        rows += [["", "", *skill] for skill in others]
    return Section("Skills", ["Attribute", "Dice", "Skill", "Dice", "Rank"], rows)


def trait_row(trait: Trait) -> list[str | Cell]:
    return [Cell(trait.name, f"+trait {trait.name}"), f"{trait.bonus:+}", ", ".join(trait.skills)]


def gear_section(book: Rulebook, sheet: Sheet) -> Section:
    rows: list[list[str | Cell]] = []
    for name, gear in zip(gear_names(sheet), sheet.gear, strict=True):
        clearance = book.clearances[gear.clearance]
        bonus = Cell(f"{clearance.name} {clearance.bonus:+}", colour=clearance.colour)
        rows.append([Cell(name, f"+gear {name}"), bonus, wear(book, gear), uses(book.gear[gear.kind])])
    headers = [book.words.of(each) for each in ("Gear", "Clearance", "Tabs left", "For")]
    return Section("Gear", headers, rows, public=True)


def wear(book: Rulebook, gear: Gear) -> str:
    whole = len(book.gear[gear.kind].tabs)
    return ", ".join([f"{tabs_left(book, gear)} of {whole}" if whole else "none", *states(gear)])


def uses(kind: GearKind) -> str:
    damage = f"{'+' if kind.melee else ''}{kind.damage} damage" if kind.damage else ""
    armour = f"{kind.armour} armour" if kind.armour else ""
    return ", ".join(filter(None, [*kind.skills, damage, armour, *kind.abilities]))


def states(gear: Gear) -> list[str]:
    return [word for word, holds in (("broken", gear.broken), ("stowed", gear.stowed)) if holds]
