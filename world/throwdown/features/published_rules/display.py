"""Gear as text."""

from throwdown.engine import coloured, counted, lines, link, listed, strong
from throwdown.features.sheets import field
from throwdown.rulesets.published.book import Ability, Rulebook
from throwdown.rulesets.published.gear import Gear, tabs_left
from throwdown.rulesets.published.view import states, wear


def clearance_name(book: Rulebook, name: str) -> str:
    return coloured(book.clearances[name].colour, name)


def gear_notes(book: Rulebook, gear: Gear) -> list[str]:
    """What follows its name in an inventory."""
    tabs = (
        [book.words.of(f"{counted(tabs_left(book, gear), 'tab')} left")] if book.gear[gear.kind].tabs else []
    )
    return [clearance_name(book, gear.clearance), *tabs, *states(gear)]


def gear_details(book: Rulebook, gear: Gear) -> str:
    """A piece of gear in full. Its tabs are secret until they are torn."""
    kind, say = book.gear[gear.kind], book.words.of
    bonus = f"{book.clearances[gear.clearance].bonus:+} in challenges of {listed(kind.skills, 'or')}"
    damage = f"{book.basics.strength} plus {kind.damage}" if kind.melee else str(kind.damage)
    return lines(
        field(say("Clearance"), clearance_name(book, gear.clearance) + (f", {bonus}" if kind.skills else "")),
        field("Damage", damage if kind.damage else ""),
        field("Armour", str(kind.armour or "")),
        *(_ability(book.abilities[name]) for name in kind.abilities),
        field(say("Tabs left"), wear(book, gear)),
        *(field(say(f"Torn tab {number}"), tab.text) for number, tab in enumerate(kind.tabs[: gear.torn], 1)),
    )


def described(book: Rulebook, gear: Gear) -> str:
    return lines(strong(gear.kind), book.gear[gear.kind].description, gear_details(book, gear))


def _ability(ability: Ability) -> str:
    how = f"Use it with {link(f'+test {ability.name}')}." if ability.has_test and not ability.on_throw else ""
    about = ability.description or (f"{ability.bonus:+} in its challenges." if ability.bonus else "")
    return field(ability.name, f"{about} {how}".strip() or "It is tested by each challenge's throw.")
