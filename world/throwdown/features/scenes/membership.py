"""Who runs a scene, who has joined it, and who was removed from it."""

from throwdown.engine import Character, Turn
from throwdown.features.scenes.model import Scene, scene_in


def runs_scene(turn: Turn, character: Character, place: int) -> bool:
    """Whether the character is a runner of the scene in that room. Being a GM does not make them one."""
    return (scene := scene_in(turn, place)) is not None and character.id in scene.runners


def has_joined(turn: Turn, character_id: int, place: int) -> bool:
    """Whether they started the scene in that room or typed `+scene/join`. A pose alone is not joining."""
    return (scene := scene_in(turn, place)) is not None and character_id in scene.joined


def was_removed(turn: Turn, character_id: int, place: int) -> bool:
    """Whether a runner has removed them from the scene in that room."""
    scene, character = scene_in(turn, place), turn.find(Character, character_id)
    return scene is not None and character is not None and is_removed(scene, character)


def is_removed(scene: Scene, character: Character) -> bool:
    """A removal also keeps out the account's other characters, unless they already belong in the scene."""
    if character.id in scene.removed:
        return True
    belongs = character.id in scene.cast or character.id in scene.invited
    return not belongs and character.account is not None and character.account in scene.removed.values()
