"""A sheet as scripts, GMCP and the web client get it."""

from throwdown.engine import Character, Turn
from throwdown.features.sheets.model import EDIT_SHEETS, CharacterSettings, career_of, companion_of, ruleset
from throwdown.features.sheets.storage import sheet_of


def may_read_all(turn: Turn, character: Character, viewer: Character) -> bool:
    """Health and gear are there for anyone to see. The rest of an NPC's sheet is the GMs' secret."""
    if viewer.id in (character.id, companion_of(turn, character)) or EDIT_SHEETS.held_by(viewer):
        return True
    return character.account is not None and turn.settings(CharacterSettings).open_sheets


def may_read_xp(character: Character, viewer: Character) -> bool:
    return character.account is not None and (viewer.id == character.id or EDIT_SHEETS.held_by(viewer))


def sheet_record(turn: Turn, character: Character, viewer: Character) -> dict[str, object]:
    rules, sheet = ruleset(turn), sheet_of(turn, character.id)
    health = rules.health(sheet)
    record: dict[str, object] = {
        "name": character.name,
        "hp": health.hp,
        "max_hp": health.max_hp,
        "band": health.band,
        "penalty_dice": 0,
        "ko": health.ko,
        **rules.record(sheet, whole=may_read_all(turn, character, viewer)),
    }
    if may_read_xp(character, viewer):
        record["xp"] = career_of(turn, character.id).xp
    return record
