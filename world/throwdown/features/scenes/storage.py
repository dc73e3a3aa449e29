"""Finding and saving scenes, and who takes part in them."""

from typing import Annotated

import attrs

from throwdown.engine import Audience, Character, Message, Refused, Turn, whole_number
from throwdown.features.safety import has_blocked
from throwdown.features.scenes.model import (
    ARCHIVE,
    LOG,
    PLAYED,
    PUBLIC,
    SCENE,
    SHARED,
    Participant,
    Scene,
    SceneSettings,
    scene_in,
)

NO_SCENE_HERE = "No scene is running here. +scene/start begins one, and +scene/logs lists your own."


def find_scene(turn: Turn, number: int) -> Scene | None:
    """Running or ended, and whoever may read it."""
    return turn.find(Scene, number) or ARCHIVE.get(turn, number)


def save(turn: Turn, scene: Scene) -> Scene:
    """The one place where a scene changes. It is listed for the public exactly while all agree to that."""
    agreed = scene.ended is not None and all(one.shares for one in scene.cast.values())
    if agreed and scene.listing is None:
        scene = attrs.evolve(scene, listing=turn.histories.add(SHARED, PUBLIC, scene.id))
    elif not agreed and scene.listing is not None:
        turn.histories.remove(SHARED, scene.listing)
        scene = attrs.evolve(scene, listing=None)
    ARCHIVE.put(turn, scene.id, scene)
    if scene.ended is None:
        turn.add(scene)
    else:
        turn.delete(turn.find(Scene, scene.id))
    return scene


def unshared(scene: Scene) -> Scene:
    """The scene with everyone's agreement withdrawn, since what they agreed to has changed."""
    return attrs.evolve(scene, cast={key: attrs.evolve(one, shares=False) for key, one in scene.cast.items()})


def with_byline(turn: Turn, scene: Scene, field: str) -> Scene:
    """The scene, noting that the actor has just written its title, summary or place."""
    return attrs.evolve(scene, bylines=scene.bylines | {field: (turn.me.id, turn.now)})


def last_entry_id(turn: Turn, scene: Scene) -> int:
    return next((row.id for row in turn.histories.page(LOG, scene.id, limit=1)), 0)


def reads_after(scene: Scene, character: int) -> int | None:
    """The entry past which someone in the scene's room may read, or `None` if they may read nothing."""
    if participant := scene.cast.get(character):
        return participant.reads_after
    return scene.invited.get(character, None if scene.private else scene.open_after)


def take_part(turn: Turn, scene: Scene, character: Character) -> Scene:
    """Someone who walks in on a private scene and poses may read it only from there on."""
    if len(scene.cast) >= (most := turn.settings(SceneSettings).participants):
        raise Refused(f"This scene has {most} participants, which is the limit. Ask them to start another.")
    after = reads_after(scene, character.id)
    joined = Participant(
        character.name, character.account, last_entry_id(turn, scene) if after is None else after
    )
    turn.histories.add(PLAYED, character.id, scene.id)
    return save(turn, attrs.evolve(scene, cast=scene.cast | {character.id: joined}))


def played(turn: Turn, character: int, *, limit: int, skip: int = 0) -> list[int]:
    """The numbers of a character's scenes, the latest joined first."""
    return [row.entry for row in turn.histories.page(PLAYED, character, limit=limit, skip=skip)]


def latest_played(turn: Turn, character: int) -> Scene | None:
    return next((find_scene(turn, number) for number in played(turn, character, limit=1)), None)


def current_name(turn: Turn, scene: Scene, character: int) -> str:
    """Only a guest can pose and then be gone without being in the cast."""
    found = turn.find(Character, character) or scene.cast.get(character)
    return found.name if found else "Guest"


def audience(turn: Turn, scene: Scene) -> Audience:
    """The room of a running scene, or the participants of one that has ended."""
    return turn.audience(scene.room) if scene.ended is None else frozenset(scene.cast)


def announce(turn: Turn, scene: Scene, text: str) -> None:
    """News of an ended scene can be made from anywhere, so it does not reach those who block its maker."""
    to = audience(turn, scene)
    if scene.ended is not None and turn.actor in scene.cast:
        cast = filter(None, (turn.find(Character, key) for key in to))
        to = frozenset(one.id for one in cast if not has_blocked(turn, one, turn.me))
    turn.send(Message(f"{turn.mark(SCENE, scene.id)} {text}"), to)


def scene_here(turn: Turn) -> Scene:
    if (scene := scene_in(turn, turn.place)) is None:
        raise Refused(NO_SCENE_HERE)
    return scene


def own(turn: Turn, scene: Scene | None = None) -> Scene:
    """The given scene, or by default the one here, provided that the actor takes part in it."""
    scene = scene or scene_here(turn)
    if turn.actor not in scene.cast:
        how = " Pose to take part." if scene.ended is None and scene.room == turn.place else ""
        raise Refused(f"Only the participants of scene {scene.id} can do that.{how}")
    return scene


def here_or_latest(turn: Turn) -> Scene:
    """What a command means when it is given no number."""
    return scene_in(turn, turn.place) or latest_played(turn, turn.me.id) or scene_here(turn)


def numbered(turn: Turn, typed: str) -> Scene:
    number = whole_number(turn, typed)
    if (scene := find_scene(turn, number)) is None:
        raise Refused(f"There is no scene {number}. +scenes lists those running, and +scene/logs your own.")
    return scene


Numbered = Annotated[Scene, numbered]
"""Any scene, by its number. The command must still check what the actor may do with it."""
