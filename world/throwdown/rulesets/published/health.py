"""Hit points, wound bands, knockouts, healing and rest."""

import attrs

from throwdown.rulesets.published.book import Difficulty, Rulebook, WoundBand
from throwdown.rulesets.published.errors import RuleError
from throwdown.rulesets.published.gear import claim, repaired
from throwdown.rulesets.published.sheet import Sheet, dice_in


def max_hp(book: Rulebook, sheet: Sheet) -> int:
    return max(1, dice_in(book, sheet, book.basics.health).in_pips * book.options.hp_per_pip)


def hp(book: Rulebook, sheet: Sheet) -> int:
    # A wounded character whose full HP is lowered keeps their feet: only `with_hp` knocks out.
    return max(0 if sheet.ko else 1, max_hp(book, sheet) - sheet.hp_lost)


def band_at(book: Rulebook, left: int, full: int) -> WoundBand:
    """The wound band for so many HP. A value on the edge of two belongs to the healthier."""
    for band in book.wounds:
        if left > 0 and band.at_least is not None and left * 100 >= band.at_least * full:
            return band
    return book.wounds[-1]


def wound_band(book: Rulebook, sheet: Sheet) -> WoundBand:
    return band_at(book, hp(book, sheet), max_hp(book, sheet))


def with_hp(book: Rulebook, sheet: Sheet, left: int) -> Sheet:
    """Set HP, between 0 and full. Reaching 0 is a knockout, which more HP does not end."""
    full = max_hp(book, sheet)
    return attrs.evolve(sheet, hp_lost=full - min(max(left, 0), full), ko=sheet.ko or left <= 0)


def hurt(book: Rulebook, sheet: Sheet, loss: int) -> Sheet:
    return with_hp(book, sheet, hp(book, sheet) - loss) if loss else sheet


def woken(book: Rulebook, sheet: Sheet) -> Sheet:
    """End a knockout, leaving at least 1 HP."""
    return attrs.evolve(with_hp(book, sheet, max(1, hp(book, sheet))), ko=False)


def healing_difficulty(book: Rulebook, patient: Sheet) -> Difficulty:
    band = wound_band(book, patient)
    if band.heal is None:
        raise RuleError(f"{book.basics.medicine} can do nothing for someone in {band.name}.")
    return book.difficulties[band.heal]


def healed(book: Rulebook, patient: Sheet) -> Sheet:
    """Lift the patient to the foot of the next band up."""
    above = book.wounds[max(0, book.wounds.index(wound_band(book, patient)) - 1)]
    foot = _percent_of(max_hp(book, patient), above.at_least or 0)
    return with_hp(book, patient, max(foot, hp(book, patient) + 1))


def needs_rest(sheet: Sheet) -> bool:
    return sheet.hp_lost > 0 or any(piece != repaired(piece) for piece in sheet.gear)


def with_harm_of(sheet: Sheet, earlier: Sheet) -> Sheet:
    """This sheet with the HP, KO and tabs of an earlier one. Gear that it has gained since is made whole."""
    unclaimed, gear = list(earlier.gear), []
    for piece in sheet.gear:
        was = claim(unclaimed, piece) or repaired(piece)
        gear.append(attrs.evolve(was, stowed=piece.stowed))
    return attrs.evolve(sheet, hp_lost=earlier.hp_lost, ko=earlier.ko, gear=tuple(gear))


def rested(book: Rulebook, sheet: Sheet, days: int = 1) -> Sheet:
    """Restore HP, and tabs on each piece of gear."""
    gain = days * _percent_of(max_hp(book, sheet), book.rest.hp_percent)
    gear = tuple(repaired(piece, days * book.rest.tabs) for piece in sheet.gear)
    return attrs.evolve(with_hp(book, sheet, hp(book, sheet) + gain), gear=gear)


def _percent_of(full: int, percent: int) -> int:
    """A percentage of a number, rounded up."""
    return (full * percent + 99) // 100
