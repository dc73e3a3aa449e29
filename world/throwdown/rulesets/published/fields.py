"""A sheet as numbered fields, and changing one of them.

| Field | Is |
|---|---|
| `hp`, `ko` | HP lost, as a negative number; 1 while knocked out |
| `clearance/Red`, `trait/Quick` | 1 if the sheet has it |
| `attribute/Body` | Its pips |
| `skill/Dodge`, then `/pips` or `/rank/primary` | 1 if it is trained; its pips; 1 for its rank |
| `gear/Knife/1` | 1 for the first piece of that kind |
| The same, then `/torn`, `/broken`, `/stowed`, `/clearance/Red` or `/dropped_from/Red` | That piece's state |
"""

from collections import Counter
from collections.abc import Container

import attrs

from throwdown.ruleset import HP, KO, Change
from throwdown.rulesets.published.book import Rulebook, Training
from throwdown.rulesets.published.dice import NO_DICE, Dice
from throwdown.rulesets.published.errors import RuleError
from throwdown.rulesets.published.gear import Gear, new_gear
from throwdown.rulesets.published.health import max_hp
from throwdown.rulesets.published.sheet import Sheet


def fields(sheet: Sheet) -> dict[str, int]:
    found = {HP: -sheet.hp_lost, KO: int(sheet.ko), f"clearance/{sheet.clearance}": 1}
    found |= {f"attribute/{name}": dice.in_pips for name, dice in sheet.attributes.items()}
    found |= {f"trait/{name}": 1 for name in sheet.traits}
    for name, training in sheet.skills.items():
        skill = f"skill/{name}"
        found |= {skill: 1, f"{skill}/pips": training.dice.in_pips, f"{skill}/rank/{training.rank}": 1}
    counts = Counter[str]()
    for gear in sheet.gear:
        counts[gear.kind] += 1
        piece = f"gear/{gear.kind}/{counts[gear.kind]}"
        found |= {piece: 1, f"{piece}/clearance/{gear.clearance}": 1}
        found |= {f"{piece}/{part}": int(getattr(gear, part)) for part in ("torn", "broken", "stowed")}
        if gear.dropped_from:
            found[f"{piece}/dropped_from/{gear.dropped_from}"] = 1
    return found


def apply(book: Rulebook, sheet: Sheet, change: Change) -> Sheet:
    amount = change.amount
    match change.field.split("/"):
        case ["hp"]:
            full = max_hp(book, sheet)
            lost = min(max(sheet.hp_lost - amount, 0), full)
            return attrs.evolve(sheet, hp_lost=lost, ko=sheet.ko or (amount < 0 and lost == full))
        case ["ko"]:
            return attrs.evolve(sheet, ko=amount > 0)
        case ["clearance", name]:
            return attrs.evolve(sheet, clearance=_known(name, book.clearances)) if amount > 0 else sheet
        case ["attribute", name]:
            dice = _plus(sheet.attributes.get(_known(name, book.attributes), NO_DICE), amount)
            attributes = sheet.attributes | {name: dice}
            return attrs.evolve(
                sheet, attributes={key: each for key, each in attributes.items() if each.count}
            )
        case ["trait", name]:
            rest = sheet.without_trait(name)
            return (
                attrs.evolve(rest, traits=(*rest.traits, _known(name, book.traits))) if amount > 0 else rest
            )
        case ["skill", name, *part]:
            return _skill_changed(book, sheet, name, part, amount)
        case ["gear", kind, number, *part] if number.isdecimal():
            return _gear_changed(book, sheet, kind, int(number), part, amount)
    raise RuleError(f'A sheet has no field "{change.field}".')


def _known(name: str, names: Container[str]) -> str:
    if name not in names:
        raise RuleError(f'The rules have no "{name}".')
    return name


def _plus(dice: Dice, pips: int) -> Dice:
    return Dice.from_pips(max(dice.in_pips + pips, 0))


def _skill_changed(book: Rulebook, sheet: Sheet, name: str, part: list[str], amount: int) -> Sheet:
    training = sheet.skills.get(name)
    match part:
        case [] if amount > 0:
            training = sheet.skills.get(_known(name, book.skills), Training(NO_DICE, book.lowest_rank))
        case []:
            return sheet.without_skill(name)
        case ["pips"]:
            training = training and attrs.evolve(training, dice=_plus(training.dice, amount))
        case ["rank", rank]:
            training = (
                training and attrs.evolve(training, rank=_known(rank, book.ranks)) if amount > 0 else None
            )
        case _:
            raise RuleError(f'A skill has no "{part[0]}".')
    return attrs.evolve(sheet, skills=sheet.skills | {name: training}) if training else sheet


def _gear_changed(
    book: Rulebook, sheet: Sheet, kind: str, number: int, part: list[str], amount: int
) -> Sheet:
    if not part and amount > 0:
        return sheet.plus_gear(new_gear(book, _known(kind, book.gear)))
    slots = [slot for slot, gear in enumerate(sheet.gear) if gear.kind == kind][number - 1 : number]
    if not slots:
        return sheet
    if not part:
        return sheet.without_gear(slots[0])
    return sheet.with_gear(slots[0], _piece_changed(book, sheet.gear[slots[0]], part, amount))


def _piece_changed(book: Rulebook, gear: Gear, part: list[str], amount: int) -> Gear:
    match part:
        case ["torn"]:
            tabs = len(book.gear[gear.kind].tabs)
            torn = min(max(gear.torn + amount, 0), tabs)
            return attrs.evolve(gear, torn=torn, broken=gear.broken or (amount > 0 and 0 < tabs == torn))
        case ["broken"]:
            return attrs.evolve(gear, broken=amount > 0)
        case ["stowed"]:
            return attrs.evolve(gear, stowed=amount > 0)
        case ["clearance", name]:
            return attrs.evolve(gear, clearance=_known(name, book.clearances)) if amount > 0 else gear
        case ["dropped_from", name] if amount > 0:
            return attrs.evolve(gear, dropped_from=_known(name, book.clearances))
        case ["dropped_from", name]:
            return attrs.evolve(gear, dropped_from=None) if gear.dropped_from == name else gear
    raise RuleError(f'Gear has no "{part[0]}".')
