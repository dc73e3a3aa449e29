"""Posts in the one search."""

from throwdown.engine import HistoryRow, Turn
from throwdown.features.boards.records import BOARDS, POSTS
from throwdown.features.messaging import Letter, may_see
from throwdown.features.search import SearchHit, SearchSource


def _boards(turn: Turn, skip: int, limit: int) -> list[int]:
    return [] if turn.actor is None else [one.id for one in BOARDS.visible(turn)][skip : skip + limit]


def _hit(turn: Turn, row: HistoryRow[Letter]) -> SearchHit | None:
    post, cited = row.entry, f"{row.key}/{row.entry.number}"
    return (
        SearchHit(post.title, post.text, f"/boards/{cited}", f"+bbread {cited}")
        if may_see(turn, post)
        else None
    )


POST_SEARCH = SearchSource("boards", history=POSTS, keys=_boards, hit=_hit)
