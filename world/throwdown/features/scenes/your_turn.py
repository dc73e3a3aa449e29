"""What scenes put in the inbox, and telling a player when their turn comes in a slow one."""

from collections.abc import Iterator, Sequence

from throwdown.engine import Character, Turn, link
from throwdown.features.alerts import Alert, AlertSource, alert_player, connected_characters
from throwdown.features.safety import blocks_anyone
from throwdown.features.scenes.mine import OwedSource, asking_to_join
from throwdown.features.scenes.model import (
    SCENES_BY_FOLLOWER,
    SCENES_BY_INVITED,
    SCENES_BY_INVITED_BACK,
    Scene,
    scene_in,
)
from throwdown.features.scenes.news import news
from throwdown.features.scenes.pose_order import (
    longest_waiting_first,
    next_to_pose,
    pose_order,
    readable_among,
)
from throwdown.features.scenes.recall import as_seen
from throwdown.features.scenes.unread import LatestPoses, PoseStamp

_NEAR_THE_FRONT = 4


def _is_my_turn(turn: Turn, scene: Scene, poses: Sequence[PoseStamp]) -> bool:
    """In a slow scene."""
    if not scene.slow or not poses or turn.actor in scene.left:
        return False
    first = next_to_pose(pose_order(turn, scene, readable_among(turn, scene, poses)))
    return first is not None and first.id == turn.actor


def _turns(turn: Turn) -> Iterator[Alert]:
    me = turn.me.id
    for scene in turn.where(SCENES_BY_FOLLOWER, me):
        if (kept := turn.find(LatestPoses, scene.id)) and _is_my_turn(turn, scene, kept.poses):
            last = next((pose.id for pose in kept.poses if pose.author == me), 0)
            text = f"It is your turn in {as_seen(turn, scene).label}"
            yield Alert(f"{scene.id} {last}", text, f"+scene/in {scene.id}=+repose", f"/scenes/{scene.id}")


def _answers(turn: Turn) -> Iterator[Alert]:
    for source in turn.offered(OwedSource):
        for one in source.find(turn, turn.me.id):
            scene = scene_in(turn, one.place)
            path = f"/scenes/{scene.id}" if scene else "/play"
            yield Alert(one.what, f"You owe {one.what}", one.command, path, one.due)


def _invitations(turn: Turn) -> Iterator[Alert]:
    for scene in reversed(turn.where(SCENES_BY_INVITED, turn.me.id)):
        text = f"You are invited to {as_seen(turn, scene).label}"
        yield Alert(f"scene {scene.id}", text, f"+scene/join {scene.id}", f"/scenes/{scene.id}")


def _resumed(turn: Turn) -> Iterator[Alert]:
    for scene in reversed(turn.where(SCENES_BY_INVITED_BACK, turn.me.id)):
        key, text = f"{scene.id} {scene.open_after}", f"You are invited back to {as_seen(turn, scene).label}"
        yield Alert(key, text, f"+scene/join {scene.id}", f"/scenes/{scene.id}")


def _requests_to_join(turn: Turn) -> Iterator[Alert]:
    for scene in turn.where(SCENES_BY_FOLLOWER, turn.me.id):
        for one in asking_to_join(turn, scene):
            text = f"{one.name} asks to join {as_seen(turn, scene).label}"
            yield Alert(
                f"{scene.id} {one.id}", text, f"+scene/invite {scene.id}={one.name}", f"/scenes/{scene.id}"
            )


SOURCES = (
    AlertSource("answer owed", "answers owed", _answers),
    AlertSource("turn to pose", "turns to pose", _turns),
    AlertSource("invitation", "invitations", _invitations),
    AlertSource("resumed scene", "resumed scenes", _resumed),
    AlertSource("request to join", "requests to join", _requests_to_join),
)


def after_pose(turn: Turn, old: LatestPoses | None, new: LatestPoses | None) -> None:
    if new and (scene := turn.find(Scene, new.id)):
        before = turn.replaced(Scene).get(new.id) or scene
        _tell_next(turn, before, old.poses if old else (), scene, new.poses)


def after_change(turn: Turn, old: Scene | None, new: Scene | None) -> None:
    """Such as a skip, or someone's leaving."""
    if old and new and (kept := turn.find(LatestPoses, new.id)) and new.id not in turn.replaced(LatestPoses):
        _tell_next(turn, old, kept.poses, new, kept.poses)


def _tell_next(
    turn: Turn, old: Scene, old_poses: Sequence[PoseStamp], scene: Scene, poses: Sequence[PoseStamp]
) -> None:
    """Someone who blocks another player has a pose order of their own, without that player."""
    players = [turn.get(Character, key) for key in scene.cast if key not in scene.left]
    for place, (one, _) in enumerate(longest_waiting_first(scene, players, poses)[:_NEAR_THE_FRONT]):
        if one.id == turn.actor or (place and not blocks_anyone(turn, one)):
            continue
        if connected_characters(turn, one.account):
            with turn.acting_as(one.id):
                has_come = _is_my_turn(turn, scene, poses) and not _is_my_turn(turn, old, old_poses)
            if has_come:
                catch_up = link(f"+scene/in {scene.id}=+repose")
                alert_player(turn, one, news(turn, scene, f"It is your turn to pose: {catch_up}"))
