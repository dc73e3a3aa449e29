"""Whether the actor could walk to a room, so that watching from afar gets nobody past a lock."""

from collections import deque

from throwdown.engine import Turn
from throwdown.features.accounts import start_room
from throwdown.features.rooms import EXITS_BY_DESTINATION, could_take

_MOST_EXITS = 4000  # beyond these a room counts as out of reach, and its players can still invite


def could_walk_to(turn: Turn, room: int) -> bool:
    """From where they stand, their home or the start. It searches outwards from the room."""
    starts = {turn.me.room, turn.me.home, start_room(turn).id}
    queue, reached, tried = deque([room]), {room}, 0
    while queue and tried < _MOST_EXITS:
        if (nearest := queue.popleft()) in starts:
            return True
        for way in turn.where(EXITS_BY_DESTINATION, nearest):
            tried += 1
            if way.room not in reached and could_take(turn, way):
                reached.add(way.room)
                queue.append(way.room)
    return False
