"""What staff can take down from boards."""

from collections.abc import Iterator
from functools import partial

import attrs

from throwdown.engine import Turn
from throwdown.features.boards.records import BOARDS, folder, pick
from throwdown.features.messaging import Letter, MessageFolder
from throwdown.features.moderation import REMOVED, PublicText

_LISTED = 100  # the latest posts; an older one goes by its number


def post_texts(turn: Turn, place: str, item: str) -> Iterator[PublicText]:
    board = BOARDS.find(turn, place)
    posts = folder(turn, board)
    for post in posts.letters(pick(turn, board, item)) if item.isdecimal() else posts.latest(_LISTED):
        if post.title != REMOVED or post.text != REMOVED:
            text, author = f"{post.title}: {post.text}", post.author
            yield PublicText(str(post.number), text, partial(_blank, posts, post), author.id, author.name)


def _blank(posts: MessageFolder, post: Letter) -> None:
    """It keeps its number, so that replies to it still make sense."""
    posts.replace(attrs.evolve(post, title=REMOVED, text=REMOVED))
