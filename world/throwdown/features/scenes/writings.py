"""Poses in exports. `erasure.py` takes them out of logs."""

from collections.abc import Iterator

from throwdown.engine import Character, HistoryRow, Room, Turn
from throwdown.features.leaving import Writings, dated_text, listed_in
from throwdown.features.scenes.model import ARCHIVE, LOG, PLAYED, UNNAMED, LogEntry, Scene
from throwdown.features.scenes.storage import find_scene
from throwdown.features.scenes.temp_rooms import TemporaryRoom


def _pose(_: Turn, row: HistoryRow[LogEntry], character: int) -> str:
    entry = row.entry
    return dated_text(entry.at, f"Scene {row.key}", entry.text) if entry.author == character else ""


def _is_shared(turn: Turn, row: HistoryRow[LogEntry]) -> bool:
    scene = find_scene(turn, int(row.key))
    writer = scene.cast.get(row.entry.author or 0) if scene and scene.listing is not None else None
    return writer is not None and writer.shares


def _description(_: Turn, row: HistoryRow[Scene], character: int) -> str:
    scene = row.entry
    place = "" if scene.place == UNNAMED else scene.place
    texts = {"title": scene.title, "summary": scene.summary, "place": place}
    text = "\n".join(
        text for field, text in texts.items() if text and scene.bylines.get(field, (0,))[0] == character
    )
    return text and dated_text(scene.started, f"Scene {scene.id}", text)


def _room_descriptions(turn: Turn, who: Character) -> Iterator[str]:
    """Not for an admin, since the scene may be private."""
    if who.account == turn.me.account:
        for room in turn.all(TemporaryRoom):
            if room.described_by == who.id:
                yield turn.get(Room, room.id).description


_played = listed_in(PLAYED, lambda number: number)
OWN_POSES = Writings("Poses", LOG, _pose, _played, erase=None, readable=_is_shared)
OWN_SUMMARIES = Writings(
    "Titles, summaries and places", ARCHIVE, _description, _played, erase=None, current=_room_descriptions
)
