"""Searching a character's own logs."""

from throwdown.engine import (
    HistoryRow,
    Refused,
    Turn,
    command,
    excerpt,
    fold,
    lines,
    link,
    plain,
    playing,
    table,
)
from throwdown.features.scenes.list_read import scene_table
from throwdown.features.scenes.model import ARCHIVE, LOG, LogEntry
from throwdown.features.scenes.recall import audible
from throwdown.features.scenes.storage import find_scene, played

_PER_PAGE, _MOST_PAGES = 15, 20
_SCENES_AT_ONCE = 400  # a search costs by the scene, and everyone else waits for it
_WORDS_BEFORE = 4


@command("+scene/search <words>[=<page>[/<skipped:scenes to skip>]]", needs=(playing,))
def search(turn: Turn, words: str, page: int = 1, skipped: int = 0) -> None:
    """Search your own logs by word, person or place. Every word must be there, in any order.

    It lists the scenes whose title, summary, place or participants match, and then the poses that do. It
    takes your latest 400 scenes, and then offers the older ones.
    """
    if not 1 <= page <= _MOST_PAGES:
        raise Refused(f"A search has pages 1 to {_MOST_PAGES}. Add words to narrow it.")
    listed, skip = played(turn, turn.me.id, limit=_SCENES_AT_ONCE + 1, skip=skipped), (page - 1) * _PER_PAGE
    mine, older = listed[:_SCENES_AT_ONCE], listed[_SCENES_AT_ONCE:]
    scenes = turn.histories.search(ARCHIVE, mine, words, limit=_PER_PAGE + 1, skip=skip)
    poses = turn.histories.search(LOG, mine, words, limit=_PER_PAGE + 1, skip=skip)
    rows = [
        (link(str(row.key), f"+scene/log {row.key}"), _around(row.entry.text, words))
        for row in poses[:_PER_PAGE]
        if _may_read(turn, row)
    ]
    more = page < _MOST_PAGES and max(len(scenes), len(poses)) > _PER_PAGE
    found = lines(
        scene_table(turn, [row.entry for row in scenes[:_PER_PAGE]]) if scenes else "",
        table(("No.", "Pose"), rows) if rows else "",
    )
    where = f"these {len(mine):,} scenes" if skipped or older else "your logs"
    following = f"+scene/search {words}={page + 1}" + (f"/{skipped}" if skipped else "")
    turn.tell(
        lines(
            found or f'Nothing {"more " * (page > 1)}in {where} matches "{excerpt(words)}".',
            f"Next: {link(following)}" if more else "",
            f"Your older scenes: {link(f'+scene/search {words}=1/{skipped + len(mine)}')}" if older else "",
        )
    )


def _may_read(turn: Turn, row: HistoryRow[LogEntry]) -> bool:
    scene = find_scene(turn, int(row.key))
    if scene is None or (scene.listing is None and row.id <= scene.cast[turn.me.id].reads_after):
        return False
    return bool(audible(turn, scene, [row]))


def _around(text: str, words: str) -> str:
    """The part of a pose where the first word sought is."""
    sought, written = fold(words.split()[0]), plain(text).split()
    place = next((n for n, word in enumerate(written) if sought in fold(word)), 0)
    start = max(place - _WORDS_BEFORE, 0)
    return ("..." if start else "") + excerpt(" ".join(written[start:]), 66)
