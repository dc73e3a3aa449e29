"""Notes and the background, as pages of the portal."""

from throwdown.engine import Character, Turn, parse_markup
from throwdown.features.notes.bg import background_of, stored_background
from throwdown.features.notes.note import find_note, my_notes


def notes(turn: Turn, title: str = "") -> dict[str, object]:
    note = find_note(turn, title).entry if title else None
    return {"notes": my_notes(turn), "note": note, "text": parse_markup(note.body.text) if note else ""}


def background(turn: Turn) -> dict[str, object]:
    return {"background": stored_background(turn, turn.me)}


def background_panel(turn: Turn, who: Character) -> dict[str, object] | None:
    text, own = background_of(turn, who), who.id == turn.actor
    return {"text": text, "own": own, "shared": stored_background(turn, who).shared} if text or own else None
