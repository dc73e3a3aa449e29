"""What a conflict does to sheets, and the guards that keep them and their rules still meanwhile."""

from collections.abc import Iterable

from throwdown.engine import Character, Refused, Turn, listed
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY, Conflict, SheetEffect
from throwdown.features.sheets import BeforeSheetChange, RulesReloaded, put_sheet, rulebook, sheet_of
from throwdown.rules.book import Rulebook
from throwdown.rules.health import hp, hurt


def apply_effects(turn: Turn, effects: Iterable[SheetEffect], room: int) -> tuple[SheetEffect, ...]:
    """Apply each as a difference, since a test may have ended meanwhile. Returns what was really done."""
    book, applied = rulebook(turn), []
    for effect in effects:
        if turn.find(Character, effect.who) is None:
            continue
        sheet = before = sheet_of(turn, effect.who)
        for slot, (was, worn) in enumerate(zip(effect.before.gear, effect.after.gear, strict=True)):
            if was != worn and before.gear[slot : slot + 1] == (was,):
                sheet = sheet.with_gear(slot, worn)
        sheet = hurt(book, sheet, hp(book, effect.before) - hp(book, effect.after))
        put_sheet(turn, effect.who, sheet, room)
        applied.append(SheetEffect(effect.who, before, sheet))
    return tuple(applied)


def hold_sheet(turn: Turn, event: BeforeSheetChange) -> None:
    who = event.character_id
    for conflict in turn.where(CONFLICTS_BY_PARTY, who):
        uses_gear = any(move.actor == who and move.slot is not None for move in conflict.live)
        if conflict.fight or uses_gear:
            whose = "Your" if who == turn.actor else f"{conflict.names[who]}'s"
            raise Refused(f"{whose} sheet and gear stay as they are until conflict #{conflict.id} is over.")


def hold_rules(turn: Turn, event: RulesReloaded) -> None:
    fights = (conflict for conflict in turn.all(Conflict) if conflict.fight)
    if touched := [f for f in fights if _rules_of(event.before, f) != _rules_of(rulebook(turn), f)]:
        numbers = listed(f"#{fight.id}" for fight in touched)
        raise Refused(
            f"Nothing was reloaded: it would change a fight that is under way ({numbers})."
            " Try again afterwards, or end the fight with +gm/rule."
        )


def _rules_of(book: Rulebook, fight: Conflict) -> list[object]:
    """Every entry that the rest of a fight could depend on."""
    sheets = [fight.sheets[who] for who in fight.parties]
    gear = [book.gear.get(piece.kind) for sheet in sheets for piece in sheet.gear]
    skills = [book.basics.dodge, book.basics.strength, *(move.skill for move in fight.standing)]
    return [
        *(book.basics, book.wounds, book.ranks, book.clearances, *gear),
        *map(book.skills.get, skills),
        *(book.traits.get(trait) for sheet in sheets for trait in sheet.traits),
        *(book.abilities[name] for kind in gear if kind for name in kind.abilities),
    ]
