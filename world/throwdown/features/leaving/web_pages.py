"""Leaving, on the portal's account page."""

from throwdown.engine import CHARACTERS_BY_ACCOUNT, Turn, WebFile
from throwdown.features.leaving.export import EXPORT_START, Resume, export_part


def leaving(turn: Turn) -> dict[str, object]:
    return {"names": [one.name for one in turn.where(CHARACTERS_BY_ACCOUNT, turn.me.account)]}


def download(turn: Turn, resume: Resume = EXPORT_START) -> WebFile:
    part = export_part(turn, turn.where(CHARACTERS_BY_ACCOUNT, turn.me.account), resume)
    return WebFile(part.text.encode(), saved_as="my-writing.txt", resume=str(part.following or ""))
