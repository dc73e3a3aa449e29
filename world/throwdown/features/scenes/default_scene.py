"""Which scene a command means when it is given no number."""

from typing import NamedTuple

from throwdown.engine import HOUR, Refused, Turn, listed
from throwdown.features.scenes.model import ACTIVITY, SCENES_BY_FOLLOWER, Scene, scene_in
from throwdown.features.scenes.recall import as_seen
from throwdown.features.scenes.storage import find_scene, played, scene_here
from throwdown.features.scenes.unread import MOST_UNREAD, latest_poses

_MOST_ENDED, _MOST_RUNNING, _MOST_OFFERED = 10, 100, 4


class _LastPlayed(NamedTuple):
    order: int  # an id in the histories, since those rise with time
    at: float
    scene: int
    ended_by_me: bool = False


def _lately(turn: Turn) -> list[_LastPlayed]:
    """The actor's scenes, starting with the one that they last joined or posed in, or that last ended."""
    me = turn.me.id
    found = [
        _LastPlayed(row.id, row.entry.at, row.entry.scene, row.entry.ended_by_them)
        for row in turn.histories.page(ACTIVITY, me, limit=_MOST_ENDED)
    ]
    # An older release kept no times, so any two scenes from it are a reason to ask.
    found = found or [_LastPlayed(-n, 0, number) for n, number in enumerate(played(turn, me, limit=2))]
    for scene in turn.where(SCENES_BY_FOLLOWER, me)[-_MOST_RUNNING:]:
        poses = latest_poses(turn, scene, MOST_UNREAD)
        found += [_LastPlayed(pose.id, pose.at, scene.id) for pose in poses if pose.author == me][:1]
    latest = {one.scene: one for one in sorted(found)}
    return sorted((one for one in latest.values() if find_scene(turn, one.scene)), reverse=True)


def _scene(turn: Turn, last: _LastPlayed) -> Scene:
    scene = find_scene(turn, last.scene)
    assert scene
    return scene


def _which(turn: Turn, scenes: list[Scene], example: str) -> Refused:
    labels = listed((as_seen(turn, scene).label for scene in scenes[:_MOST_OFFERED]), "or")
    return Refused(f"Do you mean {labels}? Give its number, as in: {example.format(scenes[0].id)}")


def scene_to_read(turn: Turn) -> Scene:
    """The one here, or else the last that the actor played. A wrong guess does no harm."""
    if here := scene_in(turn, turn.place):
        return here
    return next((_scene(turn, last) for last in _lately(turn)), None) or scene_here(turn)


def scene_last_played(turn: Turn, example: str) -> Scene:
    """The last that the actor played or ended. `example` is the command, with `{}` for a scene's number."""
    if turn.caller.place or not (lately := _lately(turn)):
        return scene_here(turn)
    close = [one for one in lately if abs(lately[0].at - one.at) < HOUR]
    if close[1:] and not lately[0].ended_by_me:
        raise _which(turn, [_scene(turn, one) for one in close[:_MOST_OFFERED]], example)
    return _scene(turn, lately[0])


def scene_to_change(turn: Turn, example: str) -> Scene:
    """The one here, unless another has just ended; or else the last that the actor played or ended."""
    if turn.caller.place or (here := scene_in(turn, turn.place)) is None:
        return scene_last_played(turn, example)
    for last in _lately(turn)[:1]:
        if (other := _scene(turn, last)).ended is not None and turn.now - last.at < HOUR:
            raise _which(turn, [other, here], example)
    return here
