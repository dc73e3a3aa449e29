"""How much a player may send. Whatever is over a limit is refused whole."""

from collections.abc import Sized
from typing import ClassVar

import attrs

from throwdown.engine import Count, Refused, Turn, check_length, plain


@attrs.frozen
class MessageLimits:
    SECTION: ClassVar[str] = "messages"
    page_characters: Count
    channel_characters: Count
    letter_characters: Count
    recipients: Count
    recall_lines: Count
    mailbox_size: Count
    board_size: Count
    channel_aliases: Count


def message_limits(turn: Turn) -> MessageLimits:
    return turn.settings(MessageLimits)


def check_text(text: str, most: int, what: str) -> None:
    """Refuse a text that is over the limit. `what` names it in the refusal, such as "a page"."""
    bare = plain(text)
    if not bare.strip():
        raise Refused(f"That was empty, and {what} needs some text.")
    check_length(len(bare), most, what)


def check_recipients(turn: Turn, recipients: Sized) -> None:
    if len(recipients) > (most := message_limits(turn).recipients):
        raise Refused(f"That is {len(recipients):,} people, and the limit is {most:,}.")
