"""Changing the world from inside it."""

from throwdown.engine import DataLoaded, Power, Registry
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.building import destroying, editing, finding, locks, making, ownership, teleporting
from throwdown.features.building.limits import BuildingSettings
from throwdown.features.building.maps import export_rooms, import_rooms
from throwdown.features.rooms import Handing, Passing
from throwdown.features.rooms.founding import ExitLaid

__all__ = ["export_rooms", "import_rooms"]


def install(registry: Registry) -> None:
    registry.settings(BuildingSettings)
    registry.table("deed", ownership.Deed, ownership.DEEDS_BY_HOLDER)
    registry.index(finding.THINGS_BY_NAME)
    registry.table("lock", locks.Lock)
    registry.table("wreck", destroying.Wreck)
    registry.timers(destroying.sweep)
    registry.on(CharacterDeleted, ownership.release_deeds)
    registry.on(Passing, locks.guard_exit)
    registry.on(Handing, locks.guard_thing)
    registry.on(ExitLaid, locks.lock_from_entry)
    registry.on(DataLoaded, locks.check_clearances)
    for power in (
        ownership.GO_ANYWHERE,
        teleporting.MOVE_OTHERS,
        ownership.CHANGE_NPCS,
        ownership.CHANGE_ANYTHING,
        ownership.MOVE_START,
        ownership.CHANGE_PLAYERS,
    ):
        registry.offer(Power, power)
    registry.commands(
        "Building",
        making.dig,
        making.open_exit,
        making.link_to,
        making.create_thing,
        editing.describe,
        editing.rename,
        editing.alias,
        editing.detail,
        editing.flag,
        locks.lock_up,
        locks.unlock,
        ownership.grant,
        ownership.revoke,
        ownership.chown,
        teleporting.teleport,
        destroying.destroy,
        destroying.undestroy,
        destroying.list_wrecks,
        finding.find,
        finding.examine,
    )
