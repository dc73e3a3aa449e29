"""A text that grows a line at a time. It is stored in pieces, so that adding to it rewrites little."""

import attrs

from throwdown.engine.history import History
from throwdown.engine.tables import Key
from throwdown.engine.text import plain
from throwdown.engine.turn import Turn

PIECE_CHARACTERS = 2000
_ALL = 2**31


@attrs.frozen
class TextPiece:
    text: str
    length: int  # the visible characters of this piece and all before it


class LongText(History[TextPiece]):
    """One text for each key. Make it with `LongText(name, TextPiece)`, and register it as a history."""

    def append(self, turn: Turn, key: Key, text: str) -> int:
        """Returns the length of the whole."""
        last = next(turn.histories.scan(self, key, limit=1), None)
        length = len(plain(text)) + (last.entry.length if last else 0)
        if last and len(last.entry.text) < PIECE_CHARACTERS:
            turn.histories.replace(self, last.id, TextPiece(last.entry.text + text, length))
        else:
            turn.histories.add(self, key, TextPiece(text, length))
        return length

    def read(self, turn: Turn, key: Key) -> str:
        return "".join(
            row.entry.text for row in turn.histories.page(self, key, limit=_ALL, oldest_first=True)
        )

    def clear(self, turn: Turn, key: Key) -> None:
        for entry_id in turn.histories.ids(self, key, limit=_ALL):
            turn.histories.remove(self, entry_id)
