"""What a conflict does to sheets, and the guard that keeps anything else from changing them meanwhile."""

from collections.abc import Iterable

from throwdown.engine import Character, Refused, Turn
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY, Effect
from throwdown.features.sheets import SheetChanging, put_sheet, rulebook, sheet_of
from throwdown.rules.health import hp, hurt


def apply_effects(turn: Turn, effects: Iterable[Effect], room: int) -> tuple[Effect, ...]:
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
        applied.append(Effect(effect.who, before, sheet))
    return tuple(applied)


def hold_sheet(turn: Turn, event: SheetChanging) -> None:
    who = event.character_id
    for conflict in turn.where(CONFLICTS_BY_PARTY, who):
        uses_gear = any(move.actor == who and move.slot is not None for move in conflict.live)
        if conflict.fight or uses_gear:
            whose = "Your" if who == turn.actor else f"{conflict.names[who]}'s"
            raise Refused(f"{whose} sheet and gear stay as they are until conflict #{conflict.id} is over.")
