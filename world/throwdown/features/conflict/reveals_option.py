"""@reveals: taking a conflict's result beat by beat, or whole."""

from throwdown.engine import Character, Turn, anyone, choose_word, command
from throwdown.features.preferences import Option

REVEALS = Option("@reveals", default="beats")


def takes_whole(turn: Turn, who: int) -> bool:
    return (
        who in turn.presence.online and REVEALS.of(turn.preferences_of(turn.get(Character, who))) == "whole"
    )


@command("@reveals [<pace:whole|beats>]", needs=(anyone,))
def reveals(turn: Turn, pace: str = "") -> None:
    """Take a conflict's result beat by beat, or whole: as one message, at its last beat."""
    if pace:
        REVEALS.set(turn, choose_word(pace, ("whole", "beats"), "pace"))
    turn.tell(f"Reveals: {REVEALS.of(turn.preferences)}.")
