"""Catching up on a scene, and taking turns in it."""

from throwdown.engine import (
    Character,
    Refused,
    Turn,
    brief,
    command,
    heading,
    lines,
    logged_in,
    table,
)
from throwdown.features.scenes.model import LOG, Scene, SceneSettings
from throwdown.features.scenes.recall import as_seen, as_text, audible, latest_entries, since_own_pose
from throwdown.features.scenes.storage import reads_after, scene_here

_USUAL_RECALL = 10
_MOST_WATCHERS = 30
_LOOK_BACK = 300  # entries, for each one's last pose


def _readable_here(turn: Turn) -> tuple[Scene, int]:
    scene = scene_here(turn)
    if (after := reads_after(scene, turn.me.id)) is None:
        raise Refused("This scene is private. One of its participants can +scene/invite you.")
    return scene, after


@command("+repose [<number>]", needs=(logged_in,), aliases=("+recap", "+scene/repose"))
def repose(turn: Turn, number: int | None = None) -> None:
    """Catch up on the scene here: all since your own last pose, and at least ten lines. Or say how many."""
    scene, after = _readable_here(turn)
    most = turn.settings(SceneSettings).recall_lines
    if number is not None and not 1 <= number <= most:
        raise Refused(f"+repose shows from 1 to {most} lines. +scene/log has all of a scene that you are in.")
    entries = audible(turn, scene, latest_entries(turn, scene, after))
    missed = len(since_own_pose(entries, turn.me.id)) if turn.actor in scene.cast else 0
    if not (shown := entries[: number or max(missed, _USUAL_RECALL)]):
        raise Refused("There are no poses to catch up on yet.")
    title = heading(f"Lately in {as_seen(turn, scene).label}")
    turn.tell(lines(title, as_text(row.entry for row in reversed(shown))))


@command("+order", needs=(logged_in,), aliases=("+pose/order", "pose/order", "+po", "+pot"))
def order(turn: Turn) -> None:
    """Show whose turn it is to pose. Whoever has waited longest comes first."""
    scene, after = _readable_here(turn)
    posed: dict[int | None, float] = {}  # the latest first
    for row in audible(turn, scene, turn.histories.page(LOG, scene.id, limit=_LOOK_BACK, after=after)):
        if not (row.entry.rules or row.entry.unseen):
            posed.setdefault(row.entry.author, row.entry.at)
    present = {one.id: one for one in turn.visible_in(scene.room) if one.account is not None}
    rows = []
    for key in reversed(posed):
        one = turn.find(Character, key)
        # In a slow scene, being offline does not cost anyone their turn.
        if one and (one.id in present or (scene.slow and one.id in scene.cast)):
            rows.append((one.name, f"{brief(turn.now - posed[key])} ago"))
    next_up = (
        f"{rows[0][0]} is next." if len(rows) > 1 else "Anyone else is next." if rows else "Anyone can begin."
    )
    rows += [(one.name, "not yet") for one in present.values() if one.id not in posed][:_MOST_WATCHERS]
    turn.tell(lines(table(("Pose order", "Last posed"), rows), next_up))
