"""Scenes and their logs."""

from throwdown.engine import Keep, Kind, Power, Registry
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.rooms import Moved, RoomSeen
from throwdown.features.safety import Evidence
from throwdown.features.scenes import (
    edit_pose,
    list_read,
    log,
    meetme,
    model,
    recall,
    repose_order,
    search,
    settings,
    share,
    start_end,
    temp_rooms,
)
from throwdown.features.scenes.membership import has_joined, runs_scene, was_removed
from throwdown.features.scenes.model import (
    AFAR,
    SCENE,
    BeforePaceChange,
    LogEntry,
    Scene,
    SceneEnded,
    SceneJoined,
    SceneLeft,
    scene_in,
)
from throwdown.features.scenes.public import (
    every_scene,
    log_rows,
    plain_entry,
    plain_log,
    shared_count,
    shared_log,
    shared_scene,
    shared_scenes,
)
from throwdown.features.scenes.recall import Recalled, as_seen, as_text, ended_since, entry_at, missed_entries
from throwdown.features.scenes.storage import find_scene
from throwdown.features.scenes.temp_rooms import TemporaryRoom

__all__ = [
    "AFAR",
    "SCENE",
    "BeforePaceChange",
    "LogEntry",
    "Recalled",
    "Scene",
    "SceneEnded",
    "SceneJoined",
    "SceneLeft",
    "TemporaryRoom",
    "as_seen",
    "as_text",
    "ended_since",
    "entry_at",
    "every_scene",
    "find_scene",
    "has_joined",
    "log_rows",
    "missed_entries",
    "plain_entry",
    "plain_log",
    "runs_scene",
    "scene_in",
    "shared_count",
    "shared_log",
    "shared_scene",
    "shared_scenes",
    "was_removed",
]


def install(registry: Registry) -> None:
    registry.marks(SCENE, AFAR)
    registry.settings(model.SceneSettings)
    registry.table("scene", Scene, model.SCENES_BY_ROOM, model.SCENES_BY_STARTER)
    registry.table("temporary room", temp_rooms.TemporaryRoom)
    registry.table("way back", temp_rooms.ReturnRoom, temp_rooms.RETURN_ROOMS_BY_TEMP_ROOM)
    registry.table("invitations", meetme.Invitations, keep=Keep.MEMORY)
    registry.history(model.ARCHIVE, model.LOG, model.PLAYED, model.SHARED)
    registry.timers(start_end.end_if_quiet)
    registry.offer(Power, start_end.END_ANY)
    registry.offer(Evidence, Evidence("Their last scene together", recall.evidence))
    registry.observe(log.record, Kind.POSE, Kind.RULES)
    registry.on(RoomSeen, start_end.describe)
    registry.on(Moved, temp_rooms.note_way_back)
    registry.on(CharacterDeleted, temp_rooms.forget)
    registry.on(CharacterDeleted, meetme.forget)
    for commands in (
        (start_end.start, start_end.start_temporary, start_end.end, start_end.resume, temp_rooms.leave),
        (settings.title, settings.summarise, settings.name_place, settings.describe_place),
        (settings.make_private, settings.make_open, settings.make_slow, settings.make_live),
        (repose_order.repose, repose_order.order, edit_pose.undo, edit_pose.fix, edit_pose.replace),
        (list_read.running, list_read.about, list_read.own_logs, list_read.shared_logs, list_read.read),
        (share.share, share.unshare, search.search),
        (meetme.meetme, meetme.accept, meetme.decline, meetme.invite, meetme.join),
    ):
        registry.commands("Scenes", *commands)
