"""Scenes and their logs."""

from throwdown.engine import Keep, Kind, Power, Registry
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.rooms import Moved, RoomSeen
from throwdown.features.safety import Evidence
from throwdown.features.scenes import (
    log,
    meeting,
    mending,
    model,
    posing,
    reading,
    recall,
    running,
    searching,
    shaping,
    sharing,
    temporary,
)
from throwdown.features.scenes.model import Entry, Scene, SceneEnded, scene_in
from throwdown.features.scenes.public import (
    every_scene,
    plain_log,
    shared_count,
    shared_log,
    shared_scene,
    shared_scenes,
)
from throwdown.features.scenes.records import find_scene

__all__ = [
    "Entry",
    "Scene",
    "SceneEnded",
    "every_scene",
    "find_scene",
    "plain_log",
    "scene_in",
    "shared_count",
    "shared_log",
    "shared_scene",
    "shared_scenes",
]


def install(registry: Registry) -> None:
    registry.settings(model.SceneSettings)
    registry.table("scene", Scene, model.SCENES_BY_ROOM, model.SCENES_BY_STARTER)
    registry.table("temporary room", temporary.TemporaryRoom)
    registry.table("way back", temporary.WayBack, temporary.WAYS_BACK_BY_ROOM)
    registry.table("invitations", meeting.Invitations, keep=Keep.MEMORY)
    registry.history(model.ARCHIVE, model.LOG, model.PLAYED, model.SHARED)
    registry.timers(running.end_if_quiet)
    registry.offer(Power, running.END_ANY)
    registry.offer(Evidence, Evidence("Their last scene together", recall.evidence))
    registry.observe(log.record, Kind.POSE, Kind.RULES)
    registry.on(RoomSeen, running.describe)
    registry.on(Moved, temporary.note_way_back)
    registry.on(CharacterDeleted, temporary.forget)
    registry.on(CharacterDeleted, meeting.forget)
    for commands in (
        (running.start, running.start_temporary, running.end, running.resume, temporary.leave),
        (shaping.title, shaping.summarise, shaping.name_place, shaping.describe_place),
        (shaping.make_private, shaping.make_open, shaping.make_slow, shaping.make_live),
        (posing.repose, posing.order, mending.undo, mending.fix, mending.replace),
        (reading.running, reading.about, reading.own_logs, reading.shared_logs, reading.read),
        (sharing.share, sharing.unshare, searching.search),
        (meeting.meetme, meeting.accept, meeting.decline, meeting.invite, meeting.join),
    ):
        registry.commands("Scenes", *commands)
