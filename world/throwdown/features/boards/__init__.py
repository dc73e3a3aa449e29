"""Bulletin boards, with the commands of Myrddin's BBS."""

from throwdown.engine import Founded, Power, Registry
from throwdown.features.accounts import CharacterDeleted, LoggedIn
from throwdown.features.boards import editing, managing, posting, reading, records
from throwdown.features.boards.records import BOARDS, Board, StarterBoards
from throwdown.features.safety import Evidence

__all__ = ["Board"]


def install(registry: Registry) -> None:
    registry.table("board", Board)
    registry.history(records.POSTS)
    registry.data(StarterBoards, lambda files, _: StarterBoards(BOARDS.load(files)))
    registry.on(Founded, lambda turn, _: BOARDS.found(turn, turn.data(StarterBoards).entries))
    registry.on(LoggedIn, reading.greet)
    registry.on(CharacterDeleted, records.forget)
    registry.offer(Evidence, Evidence("Posts", records.evidence))
    registry.offer(Power, editing.MODERATE)
    registry.commands(
        "Boards",
        reading.read,
        reading.scan,
        reading.read_next,
        reading.catch_up,
        reading.search_posts,
        reading.join,
        reading.leave,
        reading.notify,
        posting.post,
        posting.reply,
        posting.write,
        posting.proof,
        posting.toss,
        editing.edit,
        editing.rewrite,
        editing.retitle,
        editing.remove,
        editing.move,
        managing.add,
        managing.delete,
        managing.rename,
        managing.describe,
        managing.lock,
        managing.lock_writing,
    )
