"""When the machine's clock is set, every wait keeps the time that it had left."""

import attrs

from throwdown.engine import Turn
from throwdown.engine.timers import Timer


@attrs.frozen
class ClockJumped:
    seconds: float  # negative if it went back


def follow(turn: Turn, event: ClockJumped) -> None:
    """Otherwise a jump back would freeze each reveal, and one forward would lift every ban."""
    for timer in list(turn.all(Timer)):
        turn.change(timer, due=timer.due + event.seconds)
    for session in turn.state.last_input:
        turn.state.last_input[session] += event.seconds
