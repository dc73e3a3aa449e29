"""+export and @export: what a player wrote, as plain text, a part in each turn."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

import attrs

from throwdown.engine import (
    CHARACTERS_BY_ACCOUNT,
    Character,
    Player,
    Power,
    Refused,
    Role,
    Turn,
    command,
    lines,
    link,
    plain,
    playing,
)
from throwdown.features.leaving.writings import Writings

EXPORT_OTHERS = Power("export what others wrote in public", Role.ADMIN)

_PART_CHARACTERS = 60_000
# A part also ends once this much has been read, counting each entry and each key as so many bytes more.
_PART_BYTES, _STEP_BYTES = 600_000, 1200
_IDS_AT_ONCE = 500
_POSITION = re.compile(r"\d{1,15}(\.\d{1,15}){3}")


class ExportPosition(NamedTuple):
    character: int = 0
    offer: int = 0
    key_number: int = 0
    after: int = 0

    def __str__(self) -> str:
        return ".".join(map(str, self))


EXPORT_START = ExportPosition()


def read_export_position(_: Turn, typed: str) -> ExportPosition:
    if not _POSITION.fullmatch(typed):
        raise Refused("That is not a place in an export. Leave it out to start from the beginning.")
    return ExportPosition(*map(int, typed.split(".")))


Resume = Annotated[ExportPosition, read_export_position]


@attrs.frozen
class ExportPart:
    text: str
    following: ExportPosition | None


def export_part(
    turn: Turn, characters: Sequence[Character], start: ExportPosition = EXPORT_START, *, private: bool = True
) -> ExportPart:
    """Without `private`, only what the actor can read anyway."""
    pieces: list[str] = []
    length, read, section = 0, 0, ""
    for position, label, text, size in _steps(turn, characters, start, private):
        if length > _PART_CHARACTERS or read > _PART_BYTES:
            return ExportPart("".join(pieces), position)
        if text and label != section:
            pieces.append(f"== {(section := label)} ==\n\n")
        pieces.append(text and f"{plain(text)}\n\n")
        length, read = length + len(text), read + size + _STEP_BYTES
    return ExportPart("".join(pieces), None)


def _steps(
    turn: Turn, characters: Sequence[Character], start: ExportPosition, private: bool
) -> Iterator[tuple[ExportPosition, str, str, int]]:
    """For each small step: the position that would repeat it, its heading, its text and the bytes read."""
    offers: list[Writings[Any]] = turn.offered(Writings)
    for who in characters:
        for number, offer in enumerate(offers):
            if (first := ExportPosition(who.id, number))[:2] < start[:2]:
                continue
            here, label = max(first, start), f"{who.name}: {offer.label}"
            if here == first:
                yield first, label, "\n\n".join(offer.current(turn, who)), 0
            if offer.history is None:
                continue
            for key_number, key in offer.keys(turn, who.id, here.key_number):
                at = max(here, first._replace(key_number=key_number))
                yield at, label, "", 0
                while ids := turn.histories.ids(
                    offer.history, key, limit=_IDS_AT_ONCE, after=at.after, oldest_first=True
                ):
                    for row in filter(None, (turn.histories.get(offer.history, one) for one in ids)):
                        text = offer.text(turn, row, who.id)
                        allowed = text and (private or offer.readable(turn, row))
                        yield at, label, text if allowed else "", row.size
                        at = at._replace(after=row.id)


def _tell_part(turn: Turn, part: ExportPart, again: str) -> None:
    end = f"Next: {link(f'{again}{part.following}')}" if part.following else "That is the end of the export."
    turn.tell(lines(part.text.rstrip("\n"), end))


@command("+export [<start:place>]", needs=(playing,))
def export_mine(turn: Turn, start: Resume = EXPORT_START) -> None:
    """Show all that you have written, with all of your characters, for your client to log.

    It comes in parts, each ending with the command for the next. The website's account page gives it as one
    file.
    """
    _tell_part(turn, export_part(turn, turn.where(CHARACTERS_BY_ACCOUNT, turn.me.account), start), "+export ")


@command("@export <who>[=<start:place>]", needs=(EXPORT_OTHERS,))
def export_theirs(turn: Turn, who: Player, start: Resume = EXPORT_START) -> None:
    """Show what one character has written that you can already read, to send to a player who asks for it.

    It leaves out mail, pages, notes, unshared logs and their other characters. Whoever runs the server can
    make the whole export with `throwdown export-player`.
    """
    _tell_part(turn, export_part(turn, [who], start, private=False), f"@export {who.name}=")
