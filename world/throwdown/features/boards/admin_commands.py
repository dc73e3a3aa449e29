"""Staff's commands for boards."""

from typing import Annotated

from throwdown.engine import Power, Refused, Role, Title, Turn, command, counted
from throwdown.features.boards.records import BOARDS, Board, folder
from throwdown.features.locks import UNLOCKED
from throwdown.features.messaging import VenueLock

MANAGE = Power("create, lock and remove boards", Role.ADMIN)

ManagedBoard = Annotated[Board, BOARDS.find_to_manage]


@command("+bbnewgroup <name>[=<lock>]", needs=(MANAGE,), aliases=("+bbcreate",))
def add(turn: Turn, name: str, lock: VenueLock = UNLOCKED) -> None:
    """Create a board, for everyone or only for those who pass a lock."""
    board = BOARDS.create(turn, name, lock, automatic=True)
    turn.tell(f"{board.name} created as board {board.id}.")


@command("+bbcleargroup <name:board>[=<sure:yes>]", needs=(MANAGE,), aliases=("+bbdestroy",))
def delete(turn: Turn, name: str, sure: str = "") -> None:
    """Remove a board and its posts, for good. Give its whole name."""
    board = BOARDS.find_exactly(turn, name)
    posts = folder(turn, board)
    if posts.held and sure.lower() != "yes":
        raise Refused(
            f"{board.name} has {counted(len(posts.held), 'post')}, which would be lost. "
            f"If you are sure: +bbcleargroup {board.name}=yes"
        )
    posts.destroy()
    turn.delete(board)
    turn.tell(f"Board {board.name} removed.")


@command("+bbrename <board>=<name>", needs=(MANAGE,))
def rename(turn: Turn, board: ManagedBoard, name: str) -> None:
    """Rename a board. It keeps its number."""
    BOARDS.rename(turn, board, name)


@command("+bbdescribe <board>=[<text>]", needs=(MANAGE,), aliases=("+bbdesc",))
def describe(turn: Turn, board: ManagedBoard, text: Title = "") -> None:
    """Say what a board is for."""
    BOARDS.describe(turn, board, text)


@command("+bblock <board>=<lock>", needs=(MANAGE,))
def lock(turn: Turn, board: ManagedBoard, lock: VenueLock) -> None:
    """Keep a board to those who pass a lock, such as `group:Crew`. `guest` opens it."""
    BOARDS.lock_reading(turn, board, lock)


@command("+bbwritelock <board>=<lock>", needs=(MANAGE,))
def lock_writing(turn: Turn, board: ManagedBoard, lock: VenueLock) -> None:
    """Let only those who pass a lock post on a board. The rest can still read it."""
    BOARDS.lock_writing(turn, board, lock)
