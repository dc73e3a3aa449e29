"""A runner's NPCs leave nothing behind."""

from collections.abc import Iterable

from throwdown.engine import Character, Kind, Message, Refused, Turn, listed
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.rooms import BeforeHandover
from throwdown.features.scenes import SCENE, SceneEnded, SceneLeft
from throwdown.features.sheets import (
    LIVE_PLAY,
    NPCS_BY_SCENE,
    SCENE_NPCS_BY_RUNNER,
    Npc,
    remove_npc,
    scene_of_npc,
)
from throwdown.features.story.harm import HARM_BY_CHARACTER, HARM_BY_SCENE, end_harm


def _dismiss(turn: Turn, npcs: Iterable[Npc]) -> list[str]:
    """Returns their names."""
    leaving = [turn.get(Character, npc.id) for npc in npcs]
    for npc in leaving:
        remove_npc(turn, npc)
    return [npc.name for npc in leaving]


def on_scene_left(turn: Turn, event: SceneLeft) -> None:
    scene, who = event.scene, event.character
    if names := _dismiss(
        turn, (npc for npc in turn.where(SCENE_NPCS_BY_RUNNER, who.id) if npc.scene == scene.id)
    ):
        text = f"{turn.mark(SCENE, scene.id)} {who.name} is out of the scene, and with them {listed(names)}."
        turn.send(Message(text, Kind.NOTICE, origin=scene.room), turn.audience(scene.room))
    end_harm(turn, [harm for harm in turn.where(HARM_BY_CHARACTER, who.id) if harm.scene == scene.id])


def on_scene_ended(turn: Turn, event: SceneEnded) -> None:
    _dismiss(turn, turn.where(NPCS_BY_SCENE, event.scene.id))
    for harm in turn.where(HARM_BY_SCENE, event.scene.id):
        if harm.place != LIVE_PLAY:  # a slow scene's own harm ends with it anyway
            turn.delete(harm)
    end_harm(turn, turn.where(HARM_BY_SCENE, event.scene.id))


def on_deletion(turn: Turn, event: CharacterDeleted) -> None:
    _dismiss(turn, turn.where(SCENE_NPCS_BY_RUNNER, event.character.id))
    for harm in turn.where(HARM_BY_CHARACTER, event.character.id):
        turn.delete(harm)


def refuse_gifts(turn: Turn, event: BeforeHandover) -> None:
    if scene_of_npc(turn, event.holder):
        name = turn.get(Character, event.holder).name
        raise Refused(f"{name} goes when the scene ends, and so would that. Keep it, and pose the gift.")
