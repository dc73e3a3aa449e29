"""Character sheets: health, gear, NPCs, making a character and improving one."""

from throwdown.engine import DataLoaded, Registry, Turn
from throwdown.features.accounts import CharacterDeleted, LoggedIn
from throwdown.features.requests import RequestClosed
from throwdown.features.rooms import CharacterSeen, HandedOver, InventoryQuery, Moved, ThingSeen
from throwdown.features.scenes import SceneEnded
from throwdown.features.sheets import (
    approval,
    chargen,
    gear_inventory,
    model,
    npc_commands,
    reload,
    reset_wake,
    sheet,
    skill_trait_gear,
    staff_edits,
    storage,
    xp,
)
from throwdown.features.sheets.json_record import may_read_all, sheet_record
from throwdown.features.sheets.lookup import (
    find_clearance,
    find_entry,
    find_skill,
    find_stat,
    gear_names,
    slots_called,
)
from throwdown.features.sheets.model import BeforeSheetChange, OwnSheet, RulesReloaded, rulebook
from throwdown.features.sheets.npcs import create_npc, fights_by_itself, remove_npc
from throwdown.features.sheets.reset_wake import admit_patient
from throwdown.features.sheets.storage import (
    catch_up,
    change_sheet,
    put_sheet,
    require_standing,
    sheet_of,
)
from throwdown.rules.book import Rulebook
from throwdown.rules.rulebook_loader import load_rulebook

__all__ = [
    "BeforeSheetChange",
    "OwnSheet",
    "RulesReloaded",
    "admit_patient",
    "catch_up",
    "change_sheet",
    "create_npc",
    "fights_by_itself",
    "find_clearance",
    "find_entry",
    "find_skill",
    "find_stat",
    "gear_names",
    "may_read_all",
    "put_sheet",
    "remove_npc",
    "require_standing",
    "rulebook",
    "sheet_of",
    "sheet_record",
    "slots_called",
]


def _forget(turn: Turn, event: CharacterDeleted) -> None:
    for record in (OwnSheet, model.Knockout, model.Practice, model.Npc, model.SheetDraft, model.Career):
        turn.delete(turn.find(record, event.character.id))
    turn.cancel(storage.recover, event.character.id)


def install(registry: Registry) -> None:
    registry.settings(model.CharacterSettings, model.KnockoutSettings)
    registry.data(Rulebook, load_rulebook)
    registry.table("starting sheet", model.StartingSheet)
    registry.table("sheet", OwnSheet)
    registry.table("ko bar", model.Knockout, model.KNOCKOUTS_BY_SCENE)
    registry.table("practice", model.Practice)
    registry.table("npc", model.Npc)
    registry.table("loose gear", model.LooseGear)
    registry.table("sheet draft", model.SheetDraft)
    registry.table("career", model.Career)
    registry.table("catalogue", reload.RulebookNames)
    registry.history(xp.LEDGER)
    registry.timers(storage.recover)
    registry.on(DataLoaded, reload.check_fit)
    registry.on(CharacterDeleted, _forget)
    registry.on(SceneEnded, storage.release_knockouts)
    registry.on(LoggedIn, lambda turn, event: catch_up(turn, event.character.id))
    registry.on(Moved, lambda turn, event: catch_up(turn, event.character.id))
    registry.on(InventoryQuery, gear_inventory.list_gear)
    registry.on(HandedOver, gear_inventory.pack)
    registry.on(ThingSeen, gear_inventory.describe_loose)
    registry.on(CharacterSeen, sheet.show_outwardly)
    registry.on(RequestClosed, approval.hand_back)
    _install_commands(registry)


def _install_commands(registry: Registry) -> None:
    registry.commands("Sheets", sheet.show_sheet, sheet.show_record, reset_wake.reset)
    registry.commands(
        "Sheets",
        skill_trait_gear.skills,
        skill_trait_gear.feats,
        skill_trait_gear.traits,
        xp.show,
        xp.costs,
        xp.spend,
    )
    registry.commands(
        "Gear", skill_trait_gear.gear, skill_trait_gear.gear_list, gear_inventory.stow, gear_inventory.ready
    )
    registry.commands("Chargen", chargen.chargen, chargen.archetypes, chargen.new, chargen.set_dice)
    registry.commands("Chargen", chargen.set_rank, chargen.add, chargen.remove)
    registry.commands(
        "Chargen", approval.done, approval.cancel, approval.approve, approval.reject, approval.reopen
    )
    registry.commands(
        "Sheets",
        staff_edits.set_part,
        staff_edits.set_rank,
        staff_edits.clear,
        staff_edits.give_trait,
        staff_edits.take_trait,
    )
    registry.commands("Sheets", reset_wake.gm_wake, xp.award, xp.take)
    registry.commands("Gear", staff_edits.give_gear, staff_edits.take_gear, staff_edits.repair)
    registry.commands("NPCs", npc_commands.voice, npc_commands.add, npc_commands.remove, npc_commands.auto)
    registry.commands("Staff", reload.reload)
