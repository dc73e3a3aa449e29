"""Posts in exports and erasures."""

from throwdown.engine import HistoryRow, Turn
from throwdown.features.boards.records import POSTS, Board
from throwdown.features.leaving import Writings, dated_text, under_keys
from throwdown.features.messaging import Letter, erase_letter


def _text(_: Turn, row: HistoryRow[Letter], character: int) -> str:
    post = row.entry
    where = f"{row.key}/{post.number}: {post.title}"
    return dated_text(post.at, where, post.text) if post.author.id == character else ""


OWN_POSTS = Writings(
    "Posts",
    POSTS,
    _text,
    under_keys(lambda turn, _: (board.id for board in turn.all(Board))),
    erase=erase_letter,
    readable=lambda turn, row: turn.get(Board, row.key).open_to(turn, turn.me),
)
