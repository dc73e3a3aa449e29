"""Making a log public, which takes every participant's agreement."""

import attrs

from throwdown.engine import Refused, Turn, command, link, listed, playing
from throwdown.features.scenes.model import Scene
from throwdown.features.scenes.storage import Numbered, announce, current_name, here_or_latest, own, save


def yet_to_share(turn: Turn, scene: Scene) -> str:
    return listed(current_name(turn, scene, key) for key, one in scene.cast.items() if not one.shares)


def _set_sharing(turn: Turn, scene: Scene, *, shares: bool) -> Scene:
    mine = attrs.evolve(scene.cast[turn.me.id], shares=shares)
    return save(turn, attrs.evolve(scene, cast=scene.cast | {turn.me.id: mine}))


@command("+scene/share [<scene:number>]", needs=(playing,))
def share(turn: Turn, scene: Numbered | None = None) -> None:
    """Agree to make an ended scene's log public, in the game and on the web. It takes every participant."""
    scene = own(turn, scene or here_or_latest(turn))
    if scene.ended is None:
        raise Refused(
            f"Scene {scene.id} is still running. +scene/end it first, so that all know what they share."
        )
    if scene.cast[turn.me.id].shares:
        waiting = yet_to_share(turn, scene)
        raise Refused(
            "You have already agreed. " + (f"It waits for {waiting}." if waiting else "It is public.")
        )
    scene = _set_sharing(turn, scene, shares=True)
    if waiting := yet_to_share(turn, scene):
        outcome = f"It waits for {waiting}: {link(f'+scene/share {scene.id}')}"
    else:
        outcome = "That is everyone, so it is now public."
    announce(turn, scene, f"{turn.me.name} agrees to share the log. {outcome}")


@command("+scene/unshare [<scene:number>]", needs=(playing,))
def unshare(turn: Turn, scene: Numbered | None = None) -> None:
    """Take back your agreement to share a log. It is private again at once."""
    scene = own(turn, scene or here_or_latest(turn))
    if not scene.cast[turn.me.id].shares:
        raise Refused(f"You have not shared scene {scene.id}, so it is private.")
    announce(turn, _set_sharing(turn, scene, shares=False), f"{turn.me.name} keeps the log private.")
