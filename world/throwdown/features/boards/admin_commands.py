"""Staff's commands for boards."""

from throwdown.engine import Power, Refused, Role, Title, Turn, command, counted
from throwdown.features.boards.records import BOARDS, NamedBoard, folder
from throwdown.features.messaging import Lock

MANAGE = Power("create, lock and remove boards", Role.ADMIN)


@command("+bbnewgroup <name>[=<role>]", needs=(MANAGE,), aliases=("+bbcreate",))
def add(turn: Turn, name: str, role: Lock = Role.GUEST) -> None:
    """Create a board, for everyone or only for a role and those above it."""
    board = BOARDS.create(turn, name, role, automatic=True)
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
def rename(turn: Turn, board: NamedBoard, name: str) -> None:
    """Rename a board. It keeps its number."""
    BOARDS.rename(turn, board, name)


@command("+bbdescribe <board>=[<text>]", needs=(MANAGE,), aliases=("+bbdesc",))
def describe(turn: Turn, board: NamedBoard, text: Title = "") -> None:
    """Say what a board is for."""
    BOARDS.describe(turn, board, text)


@command("+bblock <board>=<role>", needs=(MANAGE,))
def lock(turn: Turn, board: NamedBoard, role: Lock) -> None:
    """Keep a board to a role and those above it. The guest role opens it to everyone."""
    BOARDS.lock_reading(turn, board, role)


@command("+bbwritelock <board>=<role>", needs=(MANAGE,))
def lock_writing(turn: Turn, board: NamedBoard, role: Lock) -> None:
    """Let only a role and those above it post on a board. The rest can still read it."""
    BOARDS.lock_writing(turn, board, role)
