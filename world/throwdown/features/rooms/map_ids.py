"""The ids that rooms and things have in an exported map. Unlike numbers, no two games share one."""

from hashlib import sha256

import attrs

from throwdown.engine import Account, Index, Room, Thing, Turn


@attrs.frozen
class MapId:
    id: int  # the room or thing
    own: str
    source: str = ""  # its id in the file that it was made from, so that a second import updates it


MAP_IDS = Index(MapId, lambda one: {one.own, one.source} - {""})


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:12]


def give_map_id(turn: Turn, what: Room | Thing, source: str = "") -> None:
    turn.add(MapId(what.id, _digest(turn.now, what.id, what.name), source))


class MapIds:
    """For one export or import."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        # Objects from 0.1.0, or from a plugin, have no record. Theirs come from when the game was created.
        created = min((account.created for account in turn.all(Account)), default=0)
        others = (turn.keys(Room) | turn.keys(Thing)) - turn.keys(MapId)
        self._derived = {int(key): _digest(created, key) for key in others}
        self._by_derived = {text: key for key, text in self._derived.items()}

    def of(self, key: int) -> str:
        return self._derived.get(key) or self._turn.get(MapId, key).own

    def numbers(self, text: str) -> list[int]:
        """Of the objects that an id in a file means, destroyed ones included."""
        if text in self._by_derived:
            return [self._by_derived[text]]
        return [one.id for one in self._turn.where(MAP_IDS, text)]
