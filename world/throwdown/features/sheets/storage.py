"""Reading and writing sheets, and what time and practice rooms give back.

A character who has something to recover from has one timer. Nobody else costs anything.
"""

import attrs

from throwdown.engine import DAY, HOUR, MINUTE, Character, Refused, Room, Turn, spelt_out, timer
from throwdown.features.scenes import SceneEnded, scene_in
from throwdown.features.sheets.model import (
    KNOCKOUTS_BY_SCENE,
    BeforeSheetChange,
    Knockout,
    KnockoutSettings,
    OwnSheet,
    Practice,
    StartingSheet,
    rulebook,
)
from throwdown.rules.health import needs_rest, rested, with_harm_of, woken
from throwdown.rules.sheet import Sheet, newcomer_sheet


def sheet_of(turn: Turn, character_id: int) -> Sheet:
    own = turn.find(OwnSheet, character_id)
    return own.sheet if own else _starting_sheet(turn)


def _starting_sheet(turn: Turn) -> Sheet:
    stored = turn.find(StartingSheet, 0)  # there is none yet in a new game's first turn
    return stored.sheet if stored else newcomer_sheet(rulebook(turn))


def own_sheet(turn: Turn, character_id: int) -> OwnSheet:
    """A character's record, or the one that they would be given."""
    starting = _starting_sheet(turn)
    return turn.find(OwnSheet, character_id) or OwnSheet(character_id, starting, starting.gear)


def put_sheet(turn: Turn, character_id: int, sheet: Sheet, room: int | None = None) -> None:
    """Store a conflict's result. A sheet that is newly `ko` starts the bar, and one that is not lifts it.

    The bar lasts for the scene in the conflict's `room`, even if they have walked out of it.
    """
    own = own_sheet(turn, character_id)
    if sheet == own.sheet:
        return
    rest_due = (own.rest_due or turn.now + DAY) if _ailing(turn, character_id, sheet) else None
    turn.add(attrs.evolve(own, sheet=sheet, rest_due=rest_due))
    if not sheet.ko:
        turn.delete(turn.find(Knockout, character_id))
    elif not own.sheet.ko:
        scene = scene_in(turn, room or turn.get(Character, character_id).room)
        until = turn.now + turn.settings(KnockoutSettings).ko_hours * HOUR
        turn.add(Knockout(character_id, until, scene.id if scene else None))
    _set_timer(turn, character_id)


def change_sheet(turn: Turn, character_id: int, sheet: Sheet) -> None:
    """Store any other change, unless a fight forbids it."""
    turn.emit_event(BeforeSheetChange(character_id))
    put_sheet(turn, character_id, sheet)


def require_standing(turn: Turn, character: Character) -> None:
    """Refuse if the KO bar keeps this character from fighting, or from being attacked."""
    if sheet_of(turn, character.id).ko:
        subject = "You are" if character.id == turn.actor else f"{character.name} is"
        raise Refused(
            f"{subject} knocked out, and out of all fighting {knockout_length(turn, character.id)}."
        )


def knockout_length(turn: Turn, character_id: int) -> str:
    """Completes "out of all fighting ..."."""
    practice, bar = turn.find(Practice, character_id), turn.get(Knockout, character_id)
    if practice and not practice.before.ko:
        return "until a +reset, since this is only practice"
    hours = f"for {spelt_out(bar.until - turn.now)} more"
    if bar.scene is None:
        return hours if bar.until > turn.now else "until this fight is over"
    return f"until scene {bar.scene} ends" + (f", and at least {hours}" if bar.until > turn.now else "")


def wake(turn: Turn, character_id: int) -> None:
    """Lift the KO bar, so that leaving a practice room does not bring it back."""
    book = rulebook(turn)
    if practice := turn.find(Practice, character_id):
        turn.change(practice, before=woken(book, practice.before))
    put_sheet(turn, character_id, woken(book, sheet_of(turn, character_id)))


def catch_up(turn: Turn, character_id: int) -> None:
    """Apply what is due: rest, the end of a KO, entering or leaving practice.

    A fight holds all of these back, so call this for each party just before it joins one and once it is over.
    """
    if (character := turn.find(Character, character_id)) is None:
        return
    try:
        turn.emit_event(BeforeSheetChange(character_id))
    except Refused:
        turn.schedule(recover, character_id, MINUTE)
        return
    _rest(turn, character_id)
    if (bar := turn.find(Knockout, character_id)) and bar.scene is None and bar.until <= turn.now:
        wake(turn, character_id)
        turn.notify(character_id, "You have come round, and may fight again.")
    _follow_room(turn, character)
    _set_timer(turn, character_id)


def undo_practice(turn: Turn, practice: Practice) -> bool:
    """Put HP, KO and tabs back as they were on entering. Returns whether any had changed."""
    now = sheet_of(turn, practice.id)
    restored = with_harm_of(now, practice.before)
    put_sheet(turn, practice.id, restored)
    return restored != now


@timer("recover")
def recover(turn: Turn, character_id: int) -> None:
    catch_up(turn, character_id)


def release_knockouts(turn: Turn, event: SceneEnded) -> None:
    for bar in turn.where(KNOCKOUTS_BY_SCENE, event.scene.id):
        turn.change(bar, scene=None)
        _set_timer(turn, bar.id)


def _ailing(turn: Turn, character_id: int, sheet: Sheet) -> bool:
    practice = turn.find(Practice, character_id)
    return needs_rest(sheet) or (practice is not None and needs_rest(practice.before))


def _rest(turn: Turn, character_id: int) -> None:
    own, book = turn.find(OwnSheet, character_id), rulebook(turn)
    if own is None or own.rest_due is None or own.rest_due > turn.now:
        return
    days = 1 + int((turn.now - own.rest_due) // DAY)  # more than one if the server was down
    if practice := turn.find(Practice, character_id):
        turn.change(practice, before=rested(book, practice.before, days))
    sheet = rested(book, own.sheet, days)
    rest_due = own.rest_due + days * DAY if _ailing(turn, character_id, sheet) else None
    turn.change(own, sheet=sheet, rest_due=rest_due)


def _follow_room(turn: Turn, character: Character) -> None:
    practice = turn.find(Practice, character.id)
    if not _between_rooms(turn, character.id):
        return
    if practice is None:
        turn.add(Practice(character.id, sheet_of(turn, character.id)))
    else:
        turn.delete(practice)
        if undo_practice(turn, practice):
            turn.notify(character.id, "That was only practice: your health and gear are as they were.")


def _set_timer(turn: Turn, character_id: int) -> None:
    own, bar = turn.find(OwnSheet, character_id), turn.find(Knockout, character_id)
    times = [own.rest_due if own else None, bar.until if bar and bar.scene is None else None]
    if _between_rooms(turn, character_id):
        times.append(turn.now)
    if due := min(filter(None, times), default=None):
        turn.schedule(recover, character_id, max(due - turn.now, 0))
    elif turn.scheduled(recover, character_id):
        turn.cancel(recover, character_id)


def _between_rooms(turn: Turn, character_id: int) -> bool:
    """Whether they have walked into or out of practice, and a fight has kept that from counting."""
    room = turn.get(Room, turn.get(Character, character_id).room)
    return ("practice" in room.flags) != (turn.find(Practice, character_id) is not None)
