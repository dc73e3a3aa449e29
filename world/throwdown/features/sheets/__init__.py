"""Character sheets: health, gear, NPCs, making a character and improving one."""

from throwdown.engine import DataLoaded, Registry, Turn
from throwdown.features.accounts import CharacterDeleted, LoggedIn
from throwdown.features.rooms import Moved
from throwdown.features.scenes import SceneEnded
from throwdown.features.sheets import fitting, keeping, model
from throwdown.features.sheets.keeping import (
    bar_length,
    catch_up,
    change_sheet,
    put_sheet,
    require_standing,
    sheet_of,
    wake,
)
from throwdown.features.sheets.lookup import (
    ClearanceName,
    GearName,
    SkillName,
    StatName,
    TraitName,
    find_clearance,
    find_gear_kind,
    find_skill,
    find_slot,
    find_stat,
    find_trait,
    gear_names,
    slots_called,
)
from throwdown.features.sheets.model import OwnSheet, SheetChanging, rulebook
from throwdown.features.sheets.npcs import create_npc, fights_by_itself, remove_npc
from throwdown.features.sheets.record import sheet_record
from throwdown.rules.book import Rulebook
from throwdown.rules.loading import load_rulebook

__all__ = [
    "ClearanceName",
    "GearName",
    "OwnSheet",
    "SheetChanging",
    "SkillName",
    "StatName",
    "TraitName",
    "bar_length",
    "catch_up",
    "change_sheet",
    "create_npc",
    "fights_by_itself",
    "find_clearance",
    "find_gear_kind",
    "find_skill",
    "find_slot",
    "find_stat",
    "find_trait",
    "gear_names",
    "put_sheet",
    "remove_npc",
    "require_standing",
    "rulebook",
    "sheet_of",
    "sheet_record",
    "slots_called",
    "wake",
]


def _forget(turn: Turn, event: CharacterDeleted) -> None:
    for record in (OwnSheet, model.Bar, model.Practice, model.Npc):
        turn.delete(turn.find(record, event.character.id))
    turn.cancel(keeping.recover, event.character.id)


def install(registry: Registry) -> None:
    registry.settings(model.CharacterSettings, model.KnockoutSettings)
    registry.data(Rulebook, load_rulebook)
    registry.table("starting sheet", model.StartingSheet)
    registry.table("sheet", OwnSheet)
    registry.table("ko bar", model.Bar, model.BARS_BY_SCENE)
    registry.table("practice", model.Practice)
    registry.table("npc", model.Npc)
    registry.timers(keeping.recover)
    registry.on(DataLoaded, fitting.check_fit)
    registry.on(CharacterDeleted, _forget)
    registry.on(SceneEnded, keeping.end_scene_bars)
    registry.on(LoggedIn, lambda turn, event: catch_up(turn, event.character.id))
    registry.on(Moved, lambda turn, event: catch_up(turn, event.character.id))
