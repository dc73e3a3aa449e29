"""Whether someone has anything at stake in a place, for features that might move them."""

from throwdown.engine import Turn
from throwdown.features.conflict.declarations import QUEUED_BY_ROOM
from throwdown.features.conflict.fights import fight_with
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY


def is_engaged(turn: Turn, who: int, place: int) -> bool:
    """They are in a fight or an open conflict there, or a declaration that names them is queued."""
    return (
        fight_with(turn, who, place) is not None
        or any(conflict.room == place for conflict in turn.where(CONFLICTS_BY_PARTY, who))
        or any(who in queued.ends for queued in turn.where(QUEUED_BY_ROOM, place))
    )
