"""Who wants to play, for the portal's Home."""

from throwdown.engine import Character, Turn
from throwdown.features.people.lfrp import LookingForRp
from throwdown.features.safety import blocked_by_name

_MOST_NAMED = 20


def looking_for_roleplay(turn: Turn) -> list[str]:
    seeking = (turn.get(Character, one.id) for one in turn.all(LookingForRp))
    names = (one.name for one in seeking if turn.seems_online(one) and not blocked_by_name(turn, one))
    return sorted(names, key=str.casefold)[:_MOST_NAMED]
