"""The portal's list of scenes, and the page on which one is read and played."""

from collections.abc import Sequence

import attrs

from throwdown.engine import OPEN, Page, Turn, parse_markup
from throwdown.features.scenes.membership import belongs, is_removed, knows_of, runners_of
from throwdown.features.scenes.mine import SceneStatus, asking_to_join, my_scenes, scene_invitations
from throwdown.features.scenes.model import LOG, SCENES_BY_FOLLOWER, Scene
from throwdown.features.scenes.pose_order import next_to_pose, pose_order, readable_poses
from throwdown.features.scenes.recall import LogStretch, as_seen, entries_after, first_readable
from throwdown.features.scenes.share import yet_to_share
from throwdown.features.scenes.storage import current_name, find_scene, played, voters
from throwdown.features.scenes.unread import last_read

_ENTRIES, _BYTES = 60, 100_000  # on one page
_BEFORE_UNREAD, _WHEN_ALL_READ = 2, 12  # entries that are shown again
_SCENES_ON_A_PAGE = 20


@attrs.frozen
class OwnScenes:
    mine: Sequence[SceneStatus]
    invitations: Sequence[Scene]


@attrs.frozen
class SceneLists(OwnScenes):
    others: Sequence[Scene]
    shown: Page


@attrs.frozen
class ScenePage:
    scene: Scene
    log: LogStretch | None  # None if the reader may read nothing
    start: int  # the entry that this part of the log follows
    earlier: int | None  # the `start` of the part before
    unread_after: int | None
    part: str  # the reader's: playing, watching, invited, asking, left, removed or none
    runs: bool
    cast: Sequence[str]
    runners: Sequence[str]
    watchers: Sequence[str]
    asking: Sequence[str]
    next_up: str
    last_pose: str | None  # the reader's own as they could type it again, which is empty if it had colours
    shares: bool | None  # None if the reader has no say
    yet_to_share: str


def waiting(turn: Turn) -> OwnScenes:
    """The reader's running scenes, with those that wait for them first."""
    mine = sorted(
        my_scenes(turn), key=lambda one: (not one.owed, one.next_to_pose != turn.me, not one.unread)
    )
    return OwnScenes(mine, scene_invitations(turn)[:_SCENES_ON_A_PAGE])


def running(turn: Turn, page: int = 1) -> SceneLists:
    own = waiting(turn)
    listed = {*(one.scene.id for one in own.mine), *(scene.id for scene in own.invitations)}
    followed = turn.ids(SCENES_BY_FOLLOWER, turn.me.id)
    others = [scene for scene in turn.all(Scene) if scene.id not in listed and knows_of(turn, scene)]
    others.sort(key=lambda scene: (scene.id not in followed, -scene.id))
    shown = Page(page, len(others), "", _SCENES_ON_A_PAGE)
    return SceneLists(own.mine, own.invitations, [as_seen(turn, one) for one in shown.of(others)], shown)


def past(turn: Turn, page: int = 1) -> dict[str, object]:
    shown = Page(page, None, "", _SCENES_ON_A_PAGE)
    numbers = shown.take(played(turn, turn.me.id, limit=shown.limit, skip=shown.skip))
    scenes = filter(None, (find_scene(turn, number) for number in numbers))
    return {"scenes": [as_seen(turn, scene) for scene in scenes], "shown": shown}


def scene_page(turn: Turn, number: int, after: int | None = None) -> ScenePage | None:
    if (scene := find_scene(turn, number)) is None or not knows_of(turn, scene):
        return None
    me, seen, ongoing = turn.me.id, as_seen(turn, scene), scene.ended is None
    poses = readable_poses(turn, scene) if ongoing else []
    own_last = next((pose.id for pose in poses if pose.author == me), 0)
    following = ongoing and me in scene.active | scene.watchers
    read = max(last_read(turn, scene, me), own_last) if following else 0
    unread = following and any(pose.id > read for pose in poses)
    if after is None:
        after = _back_from(turn, scene, read, _BEFORE_UNREAD if unread else _WHEN_ALL_READ) if read else 0
    first = first_readable(turn, scene)
    log = None if first is None else entries_after(turn, number, after, limit=_ENTRIES, room=_BYTES)
    has_earlier = first is not None and turn.histories.ids(
        LOG, number, limit=1, after=first, before=after + 1
    )
    next_up = next_to_pose(pose_order(turn, scene, poses)) if poses else None
    runners = runners_of(turn, scene) if ongoing or me in scene.cast else frozenset()
    vote = voters(turn, scene).get(me)

    def names(keys: frozenset[int]) -> list[str]:
        return [current_name(turn, scene, key) for key in sorted(keys)]

    return ScenePage(
        scene=seen,
        log=log,
        start=after,
        earlier=_back_from(turn, scene, after, _ENTRIES) if has_earlier else None,
        unread_after=read if unread and read else None,
        part=_part(turn, scene),
        runs=me in runners,
        cast=names(scene.active) if ongoing else seen.names,
        runners=names(runners),
        watchers=names(scene.watchers),
        asking=[one.name for one in asking_to_join(turn, scene)],
        next_up=next_up.name if next_up else "",
        last_pose=_as_typed(turn, own_last),
        shares=vote.shares if vote else None,
        yet_to_share=yet_to_share(turn, scene) if vote and not ongoing else "",
    )


def _back_from(turn: Turn, scene: Scene, entry: int, count: int) -> int:
    """The start of a part that has so many entries up to and including this one."""
    earlier = turn.histories.ids(LOG, scene.id, limit=1, skip=count, before=entry + 1)
    return earlier[0] if earlier else 0


def _part(turn: Turn, scene: Scene) -> str:
    me = turn.me
    if is_removed(scene, me):
        return "removed"
    if me.id in scene.active:
        return "playing"
    if me.id in scene.asking:
        return "asking"
    if me.id in scene.watchers:
        return "watching"
    if me.id in scene.cast and me.id not in scene.invited_back:
        return "left"
    return "invited" if belongs(scene, me.id) else "none"


def _as_typed(turn: Turn, entry: int) -> str | None:
    if (row := turn.histories.get(LOG, entry)) is None:
        return None
    text = row.entry.text
    return text if OPEN not in text and parse_markup(text) == text else ""
