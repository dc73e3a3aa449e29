"""Who wants to play, for the portal's Home."""

from throwdown.engine import Turn
from throwdown.features.people.lfrp import hook_of, looking_for_rp
from throwdown.features.safety import blocked_by_name

_MOST_NAMED = 20


def looking_for_roleplay(turn: Turn) -> list[tuple[str, bool, str]]:
    """Each one's name, whether they are connected, and what they are after."""
    seeking = [one for one in looking_for_rp(turn) if not blocked_by_name(turn, one)]
    return [(one.name, turn.seems_online(one), hook_of(turn, one)) for one in seeking[:_MOST_NAMED]]
