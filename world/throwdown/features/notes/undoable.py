"""A long text whose last change can be taken back, since one slip of a command replaces all of it."""

from typing import Annotated

import attrs

from throwdown.engine import Refused, Turn, check_length, prose

LONGEST_TEXT = 30_000


def _source(turn: Turn, typed: str) -> str:
    check_length(len(typed), LONGEST_TEXT)
    prose(turn, typed)
    return typed


Source = Annotated[str, _source]
"""Prose that is stored as typed, so that a form can give it back to be edited."""


@attrs.frozen
class UndoableText:
    text: str = ""
    earlier: str = ""

    def replaced(self, text: str) -> "UndoableText":
        check_length(len(text), LONGEST_TEXT)
        return self if text == self.text else UndoableText(text, self.text)

    def extended(self, text: str) -> "UndoableText":
        return self.replaced(f"{self.text}\n\n{text}".lstrip("\n"))

    def undone(self) -> "UndoableText":
        if not self.earlier:
            raise Refused("There is no earlier text to go back to.")
        return UndoableText(self.earlier, self.text)
