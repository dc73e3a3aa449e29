"""Scenes and their logs."""

from throwdown.engine import Registry
from throwdown.features.scenes import model
from throwdown.features.scenes.model import Scene, SceneEnded, scene_in

__all__ = ["Scene", "SceneEnded", "scene_in"]


def install(registry: Registry) -> None:
    registry.table("scene", Scene, model.SCENES_BY_ROOM, model.SCENES_BY_STARTER)
    registry.history(model.ARCHIVE, model.LOG, model.PLAYED, model.SHARED)
