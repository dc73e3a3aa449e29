"""Poses in exports. `erasure.py` takes them out of logs."""

from throwdown.engine import HistoryRow, Turn
from throwdown.features.leaving import Writings, dated_text, listed_in
from throwdown.features.scenes.model import ARCHIVE, LOG, PLAYED, LogEntry, Scene
from throwdown.features.scenes.storage import find_scene


def _pose(_: Turn, row: HistoryRow[LogEntry], character: int) -> str:
    entry = row.entry
    return dated_text(entry.at, f"Scene {row.key}", entry.text) if entry.author == character else ""


def _is_shared(turn: Turn, row: HistoryRow[LogEntry]) -> bool:
    scene = find_scene(turn, int(row.key))
    writer = scene.cast.get(row.entry.author or 0) if scene and scene.listing is not None else None
    return writer is not None and writer.shares


def _description(_: Turn, row: HistoryRow[Scene], character: int) -> str:
    scene = row.entry
    written = [field for field in ("title", "summary") if scene.bylines.get(field, (0,))[0] == character]
    text = "\n".join(filter(None, (getattr(scene, field) for field in written)))
    return text and dated_text(scene.started, f"Scene {scene.id}", text)


_played = listed_in(PLAYED, lambda number: number)
OWN_POSES = Writings("Poses", LOG, _pose, _played, erase=None, readable=_is_shared)
OWN_SUMMARIES = Writings("Titles and summaries", ARCHIVE, _description, _played, erase=None)
