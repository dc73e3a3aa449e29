"""A sheet as scripts, GMCP and the web client get it."""

from throwdown.engine import Character, Turn
from throwdown.features.sheets.model import EDIT_SHEETS, CharacterSettings, career_of, rulebook
from throwdown.features.sheets.storage import sheet_of
from throwdown.rules.gear import tabs_left
from throwdown.rules.health import hp, max_hp, wound_band
from throwdown.rules.sheet import dice_in


def may_read_all(turn: Turn, character: Character, viewer: Character) -> bool:
    """Health and gear are there for anyone to see. The rest of an NPC's sheet is the GMs' secret."""
    if viewer.id in (character.id, character.companion_of) or EDIT_SHEETS.held_by(viewer):
        return True
    return character.account is not None and turn.settings(CharacterSettings).open_sheets


def may_read_xp(character: Character, viewer: Character) -> bool:
    return character.account is not None and (viewer.id == character.id or EDIT_SHEETS.held_by(viewer))


def sheet_record(turn: Turn, character: Character, viewer: Character) -> dict[str, object]:
    book, sheet = rulebook(turn), sheet_of(turn, character.id)
    band = wound_band(book, sheet)
    record: dict[str, object] = {
        "name": character.name,
        "hp": hp(book, sheet),
        "max_hp": max_hp(book, sheet),
        "band": band.name,
        "penalty_dice": band.penalty,
        "ko": sheet.ko,
        "clearance": sheet.clearance,
        "gear": [
            {
                "name": gear.kind,
                "clearance": gear.clearance,
                "tabs_left": tabs_left(book, gear),
                "broken": gear.broken,
                "stowed": gear.stowed,
            }
            for gear in sheet.gear
        ],
    }
    if may_read_all(turn, character, viewer):
        record["attributes"] = {name: str(dice_in(book, sheet, name)) for name in book.attributes}
        record["skills"] = {
            name: {"dice": str(training.dice), "rank": training.rank}
            for name, training in sheet.skills.items()
        }
        record["traits"] = list(sheet.traits)
    if may_read_xp(character, viewer):
        record["xp"] = career_of(turn, character.id).xp
    return record
