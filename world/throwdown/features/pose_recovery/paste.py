"""Many lines as one pose."""

import re

import attrs

from throwdown.engine import (
    Kind,
    LineRefused,
    Refused,
    Session,
    Turn,
    Verbatim,
    command,
    dispatch,
    may_hold_password,
    playing,
)
from throwdown.features.accounts import LoggedOut
from throwdown.features.pose_recovery.kept import PoseRecoverySettings, keep, keep_refused, say_kept

CAPTURE = "paste"

_SENDS = (".", "@paste", "@paste/end", "@paste/send")
_CANCELS = ("@abort", "@paste/abort", "@paste/cancel")
_OWN_COMMAND = re.compile(r"[:;\\]|(@emit|pose) ")  # not a quotation mark: prose often starts with one
_HOW = 'A line with only "." sends it, and @abort cancels.'


@attrs.frozen
class Paste:
    id: int  # the session
    character: int
    start: str
    text: str = ""
    too_long: bool = False

    @property
    def line(self) -> str:
        body = self.text.strip()
        if not self.start and _OWN_COMMAND.match(body):
            return body
        # A command drops the spaces in front of its text, but the first line may be meant to be indented.
        indent = self.text[: len(self.text) - len(self.text.lstrip())].rpartition("\n")[2]
        return f"{self.start or '@emit'} {indent.expandtabs(4).replace(' ', '%b')}{body}"


@command("@paste [<start:command>]", needs=(playing,))
def paste(turn: Turn, start: Verbatim = "") -> None:
    """Send many lines as one pose. Type or paste them, and finish with a line that has only a full stop.

    The text stands as it is, like `@emit`, unless it starts with `:` or `;`. To use it for something else,
    give the start of that command: `@paste page Bo=` or `@paste @desc me=`. `@abort` cancels.
    """
    if may_hold_password(turn.commands, start):
        raise Refused("@paste is not for commands that take a password.")
    turn.add(Paste(turn.session.id, turn.me.id, start))
    turn.change(turn.session, capture=CAPTURE)
    turn.tell(f"Paste your text. {_HOW}")


def take_line(turn: Turn, line: str) -> None:
    draft, word = turn.get(Paste, turn.session.id), line.strip()
    most = turn.settings(PoseRecoverySettings).paste_characters
    if word.lower() in _SENDS:
        _send(turn, draft, most)
    elif word.lower() in _CANCELS:
        turn.tell("Nothing was sent.")
        _set_aside(turn, draft)
    elif word in ("IDLE", "@@", "QUIT"):  # a client sends these by itself
        dispatch(turn, word)
    elif len(draft.text) + len(line) <= most and not draft.too_long:
        turn.change(draft, text=f"{draft.text}{line}\n")
    elif not draft.too_long:  # the lines still to come must not run as commands
        turn.change(draft, too_long=True)
        turn.tell(f"That is over the limit of {most:,} characters. Finish with @abort.", Kind.REFUSAL)


def _send(turn: Turn, draft: Paste, most: int) -> None:
    if draft.too_long:
        raise Refused(f"Nothing was sent: the limit is {most:,} characters. Only what fitted is kept.")
    if "\N{REPLACEMENT CHARACTER}" in draft.text:
        raise Refused(
            "Nothing was sent, because some characters could not be read. Your client may use another "
            "encoding: type @encoding windows-1252 (or the one that it uses), and paste again."
        )
    _close(turn, draft)
    if draft.text.strip():
        dispatch(turn, draft.line)
    else:
        turn.tell("That was empty, so nothing was sent.")


def _close(turn: Turn, draft: Paste) -> None:
    turn.delete(draft)
    turn.change(turn.get(Session, draft.id), capture="")


def _set_aside(turn: Turn, draft: Paste) -> None:
    _close(turn, draft)
    if draft.text.strip():
        keep(turn, draft.character, draft.line)
        if turn.actor == draft.character:
            say_kept(turn)


def refused(turn: Turn, event: LineRefused) -> None:
    """A refusal at the end of a paste rolled back into it. What is worth keeping is the whole text."""
    if draft := turn.find(Paste, turn.session_id):
        _set_aside(turn, draft)
    else:
        keep_refused(turn, event)


def interrupted(turn: Turn, _: LoggedOut) -> None:
    for draft in [one for one in turn.all(Paste) if turn.get(Session, one.id).character is None]:
        _set_aside(turn, draft)
