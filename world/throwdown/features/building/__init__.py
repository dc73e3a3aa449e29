"""Changing the world from inside it."""

from throwdown.engine import DataLoaded, Power, Registry
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.building import (
    desc_name_flag,
    destroy,
    dig_open_create,
    find_examine,
    locks,
    ownership,
    teleport,
    thing_key,
)
from throwdown.features.building.export_import import export_rooms, import_rooms
from throwdown.features.building.limits import BuildingSettings
from throwdown.features.locks import KeyKind
from throwdown.features.rooms import BeforeExit, BeforeHandover, ExitLoaded

__all__ = ["export_rooms", "import_rooms"]


def install(registry: Registry) -> None:
    registry.fallback(locks.explain_lock_me, first=True)
    registry.settings(BuildingSettings)
    registry.table("deed", ownership.Ownership, ownership.OWNERSHIPS_BY_HOLDER)
    registry.index(find_examine.THINGS_BY_NAME)
    registry.table("lock", locks.ObjectLock)
    registry.table("wreck", destroy.DestroyedObject)
    registry.timers(destroy.sweep)
    registry.on(CharacterDeleted, ownership.release_ownerships)
    registry.on(BeforeExit, locks.guard_exit)
    registry.on(BeforeHandover, locks.guard_thing)
    registry.on(ExitLoaded, locks.lock_from_entry)
    registry.on(DataLoaded, locks.check_locks)
    registry.offer(KeyKind, thing_key.THING)
    for power in (
        ownership.GO_ANYWHERE,
        teleport.MOVE_OTHERS,
        ownership.CHANGE_NPCS,
        ownership.CHANGE_ANYTHING,
        ownership.MOVE_START,
        ownership.CHANGE_PLAYERS,
    ):
        registry.offer(Power, power)
    registry.commands(
        "Building",
        dig_open_create.dig,
        dig_open_create.open_exit,
        dig_open_create.link_to,
        dig_open_create.create_thing,
        desc_name_flag.describe,
        desc_name_flag.rename,
        desc_name_flag.alias,
        desc_name_flag.detail,
        desc_name_flag.flag,
        locks.lock_up,
        locks.unlock,
        ownership.grant,
        ownership.revoke,
        ownership.chown,
        teleport.teleport,
        destroy.destroy,
        destroy.undestroy,
        destroy.list_destroyed,
        find_examine.find,
        find_examine.examine,
    )
