"""How staff are named to those they act on."""

from throwdown.engine import Turn


def staff_name(turn: Turn) -> str:
    """The actor's name, unless they are hidden."""
    return "A member of staff" if turn.me.hidden else turn.me.name
