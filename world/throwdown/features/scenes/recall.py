"""Reading a log back, as one character may see it."""

from collections.abc import Iterable, Iterator

import attrs

from throwdown.engine import Character, HistoryRow, Turn
from throwdown.features.safety import Said, withheld
from throwdown.features.scenes.model import LOG, UNNAMED, LogEntry, Scene, SceneSettings
from throwdown.features.scenes.storage import current_name, find_scene, latest_played, played, reads_after

_SCENES_FOR_A_REPORT = 20


def _withheld(turn: Turn, reader: Character, scene: Scene, author: int, written: float) -> bool:
    participant = scene.cast.get(author)
    return withheld(turn, reader, author, written, participant.account if participant else None)


def audible(turn: Turn, scene: Scene, entries: Iterable[HistoryRow[LogEntry]]) -> list[HistoryRow[LogEntry]]:
    """Without the poses that a block keeps from the actor."""

    def blocked(entry: LogEntry) -> bool:
        author = None if entry.rules else entry.author
        return author is not None and _withheld(turn, turn.me, scene, author, entry.at)

    return [row for row in entries if not blocked(row.entry)]


def as_seen(turn: Turn, scene: Scene, reader: Character | None = None) -> Scene:
    """For showing, never for saving: without a title, summary or place that a block keeps from the reader.

    By default that is the actor.
    """
    reader = reader or turn.me
    blocked = {field for field, byline in scene.bylines.items() if _withheld(turn, reader, scene, *byline)}
    return attrs.evolve(
        scene,
        title="" if "title" in blocked else scene.title,
        summary="" if "summary" in blocked else scene.summary,
        place=UNNAMED if "place" in blocked else scene.place,
    )


def latest_entries(turn: Turn, scene: Scene, after: int) -> list[HistoryRow[LogEntry]]:
    """As many as may be recalled at once, newest first."""
    return turn.histories.page(LOG, scene.id, limit=turn.settings(SceneSettings).recall_lines, after=after)


def since_own_pose(entries: Iterable[HistoryRow[LogEntry]], character: int) -> list[HistoryRow[LogEntry]]:
    """Of entries that run newest first, those that follow the character's last pose."""
    found = []
    for row in entries:
        if row.entry.author == character and not row.entry.rules:
            break
        found.append(row)
    return found


def as_text(entries: Iterable[LogEntry]) -> str:
    """Poses have a blank line between them. A run of rules lines stays together."""
    parts, after_rules = [], False
    for entry in entries:
        parts += ["\n" if after_rules and entry.rules else "\n\n", entry.text]
        after_rules = entry.rules
    return "".join(parts[1:])


def missed_entries(turn: Turn, scene: Scene, after: int) -> tuple[list[LogEntry], bool]:
    """What follows both an entry and the actor's own last pose, and whether there was too much to give."""
    me = turn.me
    present = scene.ended is None and scene.room == me.room
    if (allowed := reads_after(scene, me.id)) is None or not (present or me.id in scene.cast):
        return [], False
    entries = since_own_pose(latest_entries(turn, scene, max(after, allowed)), me.id)
    more = len(entries) == turn.settings(SceneSettings).recall_lines and me.id in scene.cast
    return [row.entry for row in reversed(audible(turn, scene, entries))], more


def entry_at(turn: Turn, scene: Scene, moment: float) -> int:
    """The id of the last entry made by then, or 0 if that is further back than recall goes."""
    return next((row.id for row in latest_entries(turn, scene, 0) if row.entry.at <= moment), 0)


def ended_since(turn: Turn, character: Character, moment: float) -> Scene | None:
    """The last scene that the character joined, if it ended after that moment."""
    scene = latest_played(turn, character.id)
    return scene if scene and scene.ended is not None and scene.ended > moment else None


def evidence(turn: Turn, reporter: Character, accused: Character) -> Iterator[Said]:
    """For `+report`: the end of the last scene that the two were in, as far as the reporter may read it."""
    scenes = (find_scene(turn, number) for number in played(turn, reporter.id, limit=_SCENES_FOR_A_REPORT))
    if scene := next((one for one in scenes if one and accused.id in one.cast), None):
        for row in latest_entries(turn, scene, scene.cast[reporter.id].reads_after):
            author = row.entry.author
            name = f"[{current_name(turn, scene, author)}] " if author and not row.entry.unseen else ""
            yield Said(row.entry.at, name + row.entry.text)


@attrs.frozen
class Recalled:
    """One who has just logged in was shown all that they missed of a scene."""

    character: int
    text: str
