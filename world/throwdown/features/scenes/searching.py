"""Searching a character's own logs."""

from throwdown.engine import Filed, Refused, Turn, command, excerpt, fold, lines, link, plain, playing, table
from throwdown.features.scenes.model import ARCHIVE, LOG, Entry
from throwdown.features.scenes.reading import scene_table
from throwdown.features.scenes.recall import audible
from throwdown.features.scenes.records import find_scene, played

_PER_PAGE, _MOST_PAGES = 15, 20
_MOST_SCENES = 3000
_WORDS_BEFORE = 4


@command("+scene/search <words>[=<page>]", needs=(playing,))
def search(turn: Turn, words: str, page: int = 1) -> None:
    """Search your own logs by word, person or place. Every word must be there, in any order.

    It lists the scenes whose title, summary, place or participants match, and then the poses that do.
    """
    if not 1 <= page <= _MOST_PAGES:
        raise Refused(f"A search has pages 1 to {_MOST_PAGES}. Add words to narrow it.")
    mine, skip = played(turn, turn.me.id, limit=_MOST_SCENES), (page - 1) * _PER_PAGE
    scenes = turn.histories.search(ARCHIVE, mine, words, limit=_PER_PAGE + 1, skip=skip)
    poses = turn.histories.search(LOG, mine, words, limit=_PER_PAGE + 1, skip=skip)
    rows = [
        (link(str(filed.shelf), f"+scene/log {filed.shelf}"), _around(filed.entry.text, words))
        for filed in poses[:_PER_PAGE]
        if _may_read(turn, filed)
    ]
    more = page < _MOST_PAGES and max(len(scenes), len(poses)) > _PER_PAGE
    found = lines(
        scene_table(turn, [filed.entry for filed in scenes[:_PER_PAGE]]) if scenes else "",
        table(("No.", "Pose"), rows) if rows else "",
    )
    turn.tell(
        lines(
            found or f'Nothing {"more " * (page > 1)}in your logs matches "{excerpt(words)}".',
            f"Next: {link(f'+scene/search {words}={page + 1}')}" if more else "",
            f"Only your latest {_MOST_SCENES:,} scenes were searched." if len(mine) == _MOST_SCENES else "",
        )
    )


def _may_read(turn: Turn, filed: Filed[Entry]) -> bool:
    scene = find_scene(turn, int(filed.shelf))
    if scene is None or (scene.listing is None and filed.id <= scene.cast[turn.me.id].reads_after):
        return False
    return bool(audible(turn, scene, [filed]))


def _around(text: str, words: str) -> str:
    """The part of a pose where the first word sought is."""
    sought, written = fold(words.split()[0]), plain(text).split()
    place = next((n for n, word in enumerate(written) if sought in fold(word)), 0)
    start = max(place - _WORDS_BEFORE, 0)
    return ("..." if start else "") + excerpt(" ".join(written[start:]), 66)
