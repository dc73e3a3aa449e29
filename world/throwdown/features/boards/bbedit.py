"""Changing, moving and removing posts: your own, or for staff, anyone's."""

from typing import Annotated

import attrs

from throwdown.engine import (
    NOBODY,
    Kind,
    Message,
    Power,
    Prose,
    Refused,
    Role,
    Title,
    Turn,
    Verbatim,
    command,
    counted,
    playing,
)
from throwdown.features.boards.bbpost import pin
from throwdown.features.boards.records import EDITOR, Board, NamedBoard, Post, find_post, folder, pick
from throwdown.features.messaging import Letter, Numbers, as_title, check_letter, replaced, split_at_slash

MODERATE = Power("change other people's posts", Role.GM)

_MOST_REMOVED = 100


def _check_rights(turn: Turn, board: Board, letter: Letter) -> None:
    if letter.author.id != turn.me.id:
        MODERATE(turn)
        board.check_writer(turn)


def _own_post(turn: Turn, typed: str) -> Post:
    post = find_post(turn, typed)
    _check_rights(turn, post.board, post.letter)
    return post


OwnPost = Annotated[Post, _own_post]


def _revise(turn: Turn, post: Post, title: str, text: str) -> None:
    """New words pass the same lock and gag as a new post, and are marked with who wrote them."""
    post.board.check_writer(turn)
    check_letter(turn, title, text)
    turn.admit(Message(text, Kind.POST, turn.me), NOBODY)
    editor = turn.me.name if post.letter.author.id == turn.me.id else "staff"  # who may be hidden
    editors = tuple(dict.fromkeys((*post.letter.editors, editor)))
    folder(turn, post.board).replace(attrs.evolve(post.letter, title=title, text=text, editors=editors))
    turn.tell(f"Post {post.name} changed.")


@command("+bbedit <target:board/number>=<change:old/new>", needs=(playing,))
def edit(turn: Turn, target: str, change: Verbatim) -> None:
    """Replace some words in a post of yours, wherever they occur. Write `//` for a slash in the old words.

    For your draft: `+bbedit text=<old>/<new>` or `+bbedit title=<old>/<new>`.
    """
    old, new = split_at_slash(change)
    if new is None:
        raise Refused(
            "Write it as <old>/<new>. To replace the whole text: +bbedit/text <board/number>=<text>"
        )
    if target.lower() not in ("text", "title"):
        post = _own_post(turn, target)
        _revise(turn, post, post.letter.title, replaced(turn, post.letter.text, old, new))
        return
    draft = EDITOR.get(turn)
    if target.lower() == "text":
        EDITOR.put(turn, attrs.evolve(draft, text=replaced(turn, draft.text, old, new)))
    else:
        EDITOR.put(turn, attrs.evolve(draft, title=as_title(turn, replaced(turn, draft.title, old, new))))
    turn.tell("Draft changed.")


@command("+bbedit/text <post:board/number>=<text>", needs=(playing,))
def rewrite(turn: Turn, post: OwnPost, text: Prose) -> None:
    """Replace the whole text of a post of yours."""
    _revise(turn, post, post.letter.title, text)


@command("+bbedit/title <post:board/number>=<title>", needs=(playing,))
def retitle(turn: Turn, post: OwnPost, title: Title) -> None:
    """Change the title of a post of yours."""
    _revise(turn, post, as_title(turn, title), post.letter.text)


@command("+bbremove <board>/<which:numbers>", needs=(playing,), aliases=("+bbdelete",))
def remove(turn: Turn, board: NamedBoard, which: str) -> None:
    """Remove posts of yours, for good: `2/5` or `2/5-8`. The rest keep their numbers."""
    numbers = pick(turn, board, which)
    if len(numbers) > _MOST_REMOVED:
        raise Refused(f"That is {len(numbers):,} posts. Remove up to {_MOST_REMOVED} at a time.")
    for letter in folder(turn, board).letters(reversed(numbers)):
        _check_rights(turn, board, letter)
    folder(turn, board).remove(numbers)
    turn.tell(f"{counted(len(numbers), 'post')} removed from {board.name}.")


@command("+bbmove <post:board/number> to <board>", "+bbmove <post:board/number>=<board>", needs=(playing,))
def move(turn: Turn, post: OwnPost, board: NamedBoard) -> None:
    """Move a post of yours to another board."""
    if board == post.board:
        raise Refused(f"It is already on {board.name}.")
    turn.admit(Message(post.letter.text, Kind.POST, turn.me), NOBODY)
    number = pin(turn, board, post.letter)
    folder(turn, post.board).remove(Numbers.of(post.letter.number))
    turn.tell(f"Post {post.name} is now {board.cite(number)}, on {board.name}.")
