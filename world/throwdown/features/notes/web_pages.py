"""Notes and the background, as pages of the portal."""

from throwdown.engine import Turn, parse_markup
from throwdown.features.notes.bg import stored_background
from throwdown.features.notes.note import find_note, my_notes


def notes(turn: Turn, title: str = "") -> dict[str, object]:
    note = find_note(turn, title).entry if title else None
    return {"notes": my_notes(turn), "note": note, "text": parse_markup(note.body.text) if note else ""}


def background(turn: Turn) -> dict[str, object]:
    return {"background": stored_background(turn, turn.me)}
