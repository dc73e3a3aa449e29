"""Character sheets: health, gear, NPCs, making a character and improving one."""

from throwdown.engine import DataLoaded, Registry, Turn
from throwdown.features.accounts import CharacterDeleted, LoggedIn
from throwdown.features.requests import RequestClosed
from throwdown.features.rooms import CharacterSeen, Handed, Moved, Rummaging, ThingSeen
from throwdown.features.scenes import SceneEnded
from throwdown.features.sheets import (
    browsing,
    carrying,
    directing,
    drafting,
    editing,
    finishing,
    fitting,
    healing,
    keeping,
    model,
    viewing,
    xp,
)
from throwdown.features.sheets.healing import admit_patient
from throwdown.features.sheets.keeping import (
    catch_up,
    change_sheet,
    put_sheet,
    require_standing,
    sheet_of,
)
from throwdown.features.sheets.lookup import (
    find_clearance,
    find_entry,
    find_skill,
    find_stat,
    gear_names,
    slots_called,
)
from throwdown.features.sheets.model import OwnSheet, RulesReloaded, SheetChanging, rulebook
from throwdown.features.sheets.npcs import create_npc, fights_by_itself, remove_npc
from throwdown.features.sheets.record import may_read_all, sheet_record
from throwdown.rules.book import Rulebook
from throwdown.rules.loading import load_rulebook

__all__ = [
    "OwnSheet",
    "RulesReloaded",
    "SheetChanging",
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
    for record in (OwnSheet, model.Bar, model.Practice, model.Npc, model.Draft, model.Career):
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
    registry.table("loose gear", model.LooseGear)
    registry.table("sheet draft", model.Draft)
    registry.table("career", model.Career)
    registry.table("catalogue", fitting.Catalogue)
    registry.history(xp.LEDGER)
    registry.timers(keeping.recover)
    registry.on(DataLoaded, fitting.check_fit)
    registry.on(CharacterDeleted, _forget)
    registry.on(SceneEnded, keeping.end_scene_bars)
    registry.on(LoggedIn, lambda turn, event: catch_up(turn, event.character.id))
    registry.on(Moved, lambda turn, event: catch_up(turn, event.character.id))
    registry.on(Rummaging, carrying.list_gear)
    registry.on(Handed, carrying.pack)
    registry.on(ThingSeen, carrying.describe_loose)
    registry.on(CharacterSeen, viewing.show_outwardly)
    registry.on(RequestClosed, finishing.hand_back)
    _install_commands(registry)


def _install_commands(registry: Registry) -> None:
    registry.commands("Sheets", viewing.show_sheet, viewing.show_record, healing.reset)
    registry.commands("Sheets", browsing.skills, browsing.feats, browsing.traits, xp.show, xp.costs, xp.spend)
    registry.commands("Gear", browsing.gear, browsing.gear_list, carrying.stow, carrying.ready)
    registry.commands("Chargen", drafting.chargen, drafting.archetypes, drafting.new, drafting.set_dice)
    registry.commands("Chargen", drafting.set_rank, drafting.add, drafting.remove)
    registry.commands(
        "Chargen", finishing.done, finishing.cancel, finishing.approve, finishing.reject, finishing.reopen
    )
    registry.commands(
        "Sheets", editing.set_part, editing.set_rank, editing.clear, editing.give_trait, editing.take_trait
    )
    registry.commands("Sheets", healing.gm_wake, xp.award, xp.take)
    registry.commands("Gear", editing.give_gear, editing.take_gear, editing.repair)
    registry.commands("NPCs", directing.voice, directing.add, directing.remove, directing.auto)
    registry.commands("Staff", fitting.reload)
