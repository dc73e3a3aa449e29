"""The answers that a character owes, for their list of scenes."""

from collections.abc import Iterator

from throwdown.engine import Turn
from throwdown.features.conflict.deadlines import time_up
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY, Wants
from throwdown.features.conflict.system import owed
from throwdown.features.scenes import Owed

_WANTED: dict[str, str] = {Wants.THROW: "a throw", Wants.DEFENCE: "a defence", Wants.ACTION: "an action"}


def owed_by(turn: Turn, who: int) -> Iterator[Owed]:
    for conflict in turn.where(CONFLICTS_BY_PARTY, who):
        if ask := next((ask for ask in owed(turn, conflict) if ask.who == who), None):
            deadline = turn.scheduled(time_up, conflict.id)  # a pause stops it
            what = f"{_WANTED.get(ask.wants, 'an answer')} in #{conflict.id}"
            yield Owed(conflict.room, what, f"+conflict {conflict.id}", deadline.due if deadline else None)
