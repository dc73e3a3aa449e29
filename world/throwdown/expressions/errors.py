"""The one error of the expression language."""

from throwdown.refusal import Refused

_QUOTED = 20


class ExpressionError(Refused, ValueError):
    """In a command it is a refusal, and in a world file a mistake. `at` is an index into the text."""

    def __init__(self, cause: str, text: str = "", at: int | None = None) -> None:
        self.cause, self.at = cause, at
        super().__init__(cause if at is None else f"{cause} ({_place(text, at)})")


def _place(text: str, at: int) -> str:
    rest = " ".join(text[at:].split())
    if not rest:
        return "At the end."
    return f"At character {at + 1}: {rest[:_QUOTED]}{'...' if rest[_QUOTED:] else ''}"
