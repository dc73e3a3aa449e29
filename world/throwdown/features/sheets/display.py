"""Sheets and gear as text. The tables become sentences for a screen reader."""

from throwdown.engine import coloured, counted, lines, link, listed, meter, strong, table
from throwdown.features.sheets.lookup import gear_names
from throwdown.rules.book import Ability, GearKind, Rulebook, Trait
from throwdown.rules.gear import Gear, tabs_left
from throwdown.rules.health import hp, max_hp, wound_band
from throwdown.rules.sheet import Sheet, dice_in


def sections(*parts: str) -> str:
    """The parts that are not empty, with a blank line between."""
    return "\n\n".join(filter(None, parts))


def field(label: str, text: str) -> str:
    return f"{strong(label + ':')} {text}" if text else ""


def clearance_name(book: Rulebook, name: str) -> str:
    return coloured(book.clearances[name].colour, name)


def health(book: Rulebook, sheet: Sheet) -> str:
    """`[#########-----------] 4/9, Heavy Damage (-2D)`"""
    band = wound_band(book, sheet)
    penalty = f" (-{band.penalty}D)" if band.penalty else ""
    return f"{meter(hp(book, sheet), max_hp(book, sheet))}, {band.name}{penalty}"


def stats_table(book: Rulebook, sheet: Sheet) -> str:
    """Each attribute, and beside it the trained skills that come from it, best first."""
    best_first = sorted(sheet.skills.items(), key=lambda item: item[1].dice, reverse=True)
    rows = []
    for attribute in book.attributes:
        skills = [
            [link(name, f"+skill {name}"), str(each.dice), f"{each.rank} {book.ranks[each.rank].bonus:+}"]
            for name, each in best_first
            if book.skills[name].attribute == attribute
        ]
        first, *others = skills or [["", "", ""]]
        rows.append([attribute, str(dice_in(book, sheet, attribute)), *first])
        rows += [["", "", *skill] for skill in others]
    return table(["Attribute", "Dice", "Skill", "Dice", "Rank"], rows)


TRAIT_HEADERS = ("Trait", "Bonus", "Suits")


def trait_row(trait: Trait) -> list[str]:
    return [link(trait.name, f"+trait {trait.name}"), f"{trait.bonus:+}", ", ".join(trait.skills)]


def gear_table(book: Rulebook, sheet: Sheet) -> str:
    rows = [
        [
            link(name, f"+gear {gear.kind}"),
            f"{clearance_name(book, gear.clearance)} {book.clearances[gear.clearance].bonus:+}",
            ", ".join([_tabs(book, gear), *_states(gear)]),
            uses(book.gear[gear.kind]),
        ]
        for name, gear in zip(gear_names(sheet), sheet.gear, strict=True)
    ]
    return table(["Gear", "Clearance", "Tabs left", "For"], rows) if rows else ""


def whole_sheet(book: Rulebook, sheet: Sheet) -> str:
    traits = (
        table(TRAIT_HEADERS, [trait_row(book.traits[name]) for name in sheet.traits]) if sheet.traits else ""
    )
    return sections(stats_table(book, sheet), traits, gear_table(book, sheet))


def uses(kind: GearKind) -> str:
    damage = f"{'+' if kind.melee else ''}{kind.damage} damage" if kind.damage else ""
    armour = f"{kind.armour} armour" if kind.armour else ""
    return ", ".join(filter(None, [*kind.skills, damage, armour, *kind.abilities]))


def gear_notes(book: Rulebook, gear: Gear) -> list[str]:
    """What follows its name in an inventory."""
    tabs = [f"{counted(tabs_left(book, gear), 'tab')} left"] if book.gear[gear.kind].tabs else []
    return [clearance_name(book, gear.clearance), *tabs, *_states(gear)]


def gear_details(book: Rulebook, gear: Gear) -> str:
    """Only the tabs that are torn can be read."""
    kind = book.gear[gear.kind]
    bonus = f"{book.clearances[gear.clearance].bonus:+} in challenges of {listed(kind.skills, 'or')}"
    damage = f"{book.basics.strength} plus {kind.damage}" if kind.melee else str(kind.damage)
    return lines(
        field("Clearance", clearance_name(book, gear.clearance) + (f", {bonus}" if kind.skills else "")),
        field("Damage", damage if kind.damage else ""),
        field("Armour", str(kind.armour or "")),
        *(_ability(book.abilities[name]) for name in kind.abilities),
        field("Tabs left", ", ".join([_tabs(book, gear), *_states(gear)])),
        *(field(f"Torn tab {number}", tab.text) for number, tab in enumerate(kind.tabs[: gear.torn], 1)),
    )


def described(book: Rulebook, gear: Gear) -> str:
    return lines(strong(gear.kind), book.gear[gear.kind].description, gear_details(book, gear))


def _ability(ability: Ability) -> str:
    how = f"Use it with {link(f'+test {ability.name}')}." if ability.has_test and not ability.on_throw else ""
    about = ability.description or (f"{ability.bonus:+} in its challenges." if ability.bonus else "")
    return field(ability.name, f"{about} {how}".strip() or "It is tested by each challenge's throw.")


def _tabs(book: Rulebook, gear: Gear) -> str:
    whole = len(book.gear[gear.kind].tabs)
    return f"{tabs_left(book, gear)} of {whole}" if whole else "none"


def _states(gear: Gear) -> list[str]:
    return [word for word, holds in (("broken", gear.broken), ("stowed", gear.stowed)) if holds]
