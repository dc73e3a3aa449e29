"""Catching up, taking turns, and mending a pose."""

import re

import msgspec

from throwdown.engine import (
    Character,
    Filed,
    Kind,
    Message,
    Prose,
    Refused,
    Turn,
    brief,
    command,
    excerpt,
    heading,
    lines,
    plain,
    playing,
    signed,
    table,
    visiting,
)
from throwdown.engine.text import BODY, OPEN
from throwdown.features.scenes.model import LOG, Entry, Scene, SceneSettings
from throwdown.features.scenes.recall import as_text, audible, latest_entries, since_own_pose
from throwdown.features.scenes.records import reads_after, scene_here
from throwdown.features.speech import is_pose, voiced

_USUAL_RECALL = 10
_MOST_WATCHERS = 30
_LOOK_BACK = 300  # entries, for someone's last pose
_LONGEST_FIXED = 200_000  # so that fixes cannot grow a pose without end


def _readable_here(turn: Turn) -> tuple[Scene, int]:
    scene = scene_here(turn)
    if (after := reads_after(scene, turn.me.id)) is None:
        raise Refused("This scene is private. One of its participants can +scene/invite you.")
    return scene, after


@command("+repose [<number>]", needs=(visiting,), aliases=("+recap",))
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
    title = heading(f"Lately in {scene.label}")
    turn.tell(lines(title, as_text(filed.entry for filed in reversed(shown))))


@command("+order", needs=(visiting,), aliases=("+pose/order", "+pot"))
def order(turn: Turn) -> None:
    """Show whose turn it is to pose. Whoever has waited longest comes first."""
    scene, after = _readable_here(turn)
    posed: dict[int | None, float] = {}  # the latest first
    for filed in turn.histories.page(LOG, scene.id, limit=_LOOK_BACK, after=after):
        if not (filed.entry.rules or filed.entry.unseen):
            posed.setdefault(filed.entry.author, filed.entry.at)
    present = {one.id: one for one in turn.company(scene.room) if one.account is not None}
    rows, next_up = [], ""
    for key in reversed(posed):
        one = turn.find(Character, key)
        # In a slow scene, being offline does not cost anyone their turn.
        if one and (one.id in present or (scene.slow and one.id in scene.cast)):
            rows.append((one.name, f"{brief(turn.now - posed[key])} ago"))
            next_up = next_up or f"{one.name} is next."
    rows += [(one.name, "not yet") for one in present.values() if one.id not in posed][:_MOST_WATCHERS]
    turn.tell(lines(table(("Pose order", "Last posed"), rows), next_up or "Anyone can begin."))


def _last_pose(turn: Turn) -> tuple[Scene, Filed[Entry]]:
    scene = scene_here(turn)
    for filed in turn.histories.page(LOG, scene.id, limit=_LOOK_BACK):
        if filed.entry.author == turn.actor and not filed.entry.rules:
            return scene, filed
    raise Refused("You have no recent pose in this scene.")


def _tell_of_change(turn: Turn, scene: Scene, pose: Entry, news: str) -> None:
    """As a pose with no place, it is subject to gags and blocks but is not logged."""
    name = "Someone" if pose.unseen else turn.me.name
    room = turn.presence.in_room(scene.room)
    turn.send(Message(f"<Scene {scene.id}> {name} {news}", Kind.POSE, turn.me), room)


def _rewrite(turn: Turn, scene: Scene, filed: Filed[Entry], text: str, news: str) -> None:
    if not plain(text).strip():
        raise Refused("That would leave nothing. +pose/undo takes a pose back.")
    if len(text) > _LONGEST_FIXED:
        raise Refused(f"That would make the pose longer than the limit of {_LONGEST_FIXED:,} characters.")
    turn.histories.replace(
        LOG, filed.id, msgspec.structs.replace(filed.entry, text=signed(text, turn.me.name))
    )
    _tell_of_change(turn, scene, filed.entry, news)


def _occurrences(pattern: str, text: str) -> list[re.Match[str]]:
    """The opening of a span is matched only to pass over it, so that its codes cannot be edited."""
    return [found for found in re.finditer(f"{OPEN}[^{BODY}]*{BODY}|({pattern})", text) if found[1]]


@command("+pose/undo", needs=(visiting,), aliases=("pose/undo", "+scene/undo"))
def undo(turn: Turn) -> None:
    """Take your last pose out of the log. The room is told, and you are shown the text to use again."""
    scene, filed = _last_pose(turn)
    turn.histories.remove(LOG, filed.id)
    _tell_of_change(turn, scene, filed.entry, "takes back their last pose.")
    turn.tell(f"It was: {filed.entry.text}")


@command("+pose/fix <old>=[<new>]", needs=(playing,), aliases=("pose/fix", "+pose/edit", "+scene/typo"))
def fix(turn: Turn, old: Prose, new: Prose = "") -> None:
    """Mend a slip in your last pose: `+pose/fix teh=the`. The room is told what changed."""
    scene, filed = _last_pose(turn)
    text, old = filed.entry.text, plain(old)
    literal = re.escape(old)
    if len(found := _occurrences(rf"(?<!\w){literal}(?!\w)", text) or _occurrences(literal, text)) != 1:
        problem = (
            f"is there {len(found)} times. Give more of it" if found else "is not there. Mind its capitals"
        )
        raise Refused(f'In your last pose, "{excerpt(old)}" {problem}, or use +pose/replace.')
    fixed = text[: found[0].start()] + new + text[found[0].end() :]
    _rewrite(turn, scene, filed, fixed, f'fixes their last pose: "{old}" is now "{new}".')


@command("+pose/replace <text>", needs=(playing,), aliases=("pose/replace", "+scene/replace"))
def replace(turn: Turn, text: Prose) -> None:
    """Put new text in place of your last pose. Start with `:`, `;` or `"` as usual, or it stands as typed."""
    scene, filed = _last_pose(turn)
    if is_pose(text) or (text[:1] == '"' and text.count('"') == 1):
        text = voiced(turn.me.name, text.removeprefix('"'))
    _rewrite(turn, scene, filed, text, f"replaces their last pose:\n{text}")
