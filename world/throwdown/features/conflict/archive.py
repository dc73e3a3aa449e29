"""Past conflicts. They live on disk, and take no memory."""

from collections.abc import Iterator

import attrs

from throwdown.engine import History, KeyedTable, Refused, Turn
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY, Conflict

_MOST_RECALLED = 30


@attrs.frozen
class Mention:
    """A character took part in a conflict that has ended."""

    conflict: int
    system: str
    ended: float


PAST = KeyedTable("conflict", Conflict)
MENTIONS = History("conflict_mention", Mention)  # by character
LOSSES = History("conflict_setback", Mention)  # by each kind of move that has lost


def move_to_archive(turn: Turn, conflict: Conflict) -> None:
    """Store an ended conflict on disk, without its sealed answers, so that unrevealed ones stay secret."""
    PAST.put(turn, conflict.id, attrs.evolve(conflict, answers={}))
    mention = Mention(conflict.id, conflict.system, turn.now)
    for who in conflict.names if conflict.moves else ():
        turn.histories.add(MENTIONS, who, mention)
    for move in conflict.moves:
        if move.target and conflict.outcome and conflict.outcome.winners.get(move.number) == move.target:
            turn.histories.add(LOSSES, _kind(conflict.system, move.actor, move.target, move.skill), mention)
    turn.delete(conflict)


def _kind(system: str, actor: int, target: int, skill: str) -> str:
    return f"{system} {actor} {target} {skill}"


def has_lost(turn: Turn, system: str, target: int, skill: str, seconds: float) -> bool:
    """Whether such a move of the actor's lost in the last `seconds`, and no GM has undone that."""
    losses = _since(turn, LOSSES, _kind(system, turn.me.id, target, skill), seconds)
    return any(not find_conflict(turn, loss.conflict).undone for loss in losses)


def keep(turn: Turn, conflict: Conflict) -> Conflict:
    """Store a change to a conflict, open or past."""
    if conflict.state.is_open:
        return turn.add(conflict)
    PAST.put(turn, conflict.id, conflict)
    return conflict


def find_conflict(turn: Turn, number: int) -> Conflict:
    if conflict := turn.find(Conflict, number) or PAST.get(turn, number):
        return conflict
    raise Refused(f"There is no conflict #{number}. +conflict shows your latest.")


def latest(turn: Turn, who: int) -> Conflict:
    """A character's conflict with the highest number, open or past."""
    numbers = [conflict.id for conflict in turn.where(CONFLICTS_BY_PARTY, who)]
    numbers += [row.entry.conflict for row in turn.histories.page(MENTIONS, who, limit=_MOST_RECALLED)]
    if not numbers:
        raise Refused("You have been in no conflict yet. help challenges shows how to start one.")
    return find_conflict(turn, max(numbers))


def recent(turn: Turn, who: int, system: str, seconds: float) -> Iterator[Conflict]:
    """A character's conflicts of one system that ended in the last `seconds`, newest first."""
    mentions = _since(turn, MENTIONS, who, seconds)
    return (find_conflict(turn, mention.conflict) for mention in mentions if mention.system == system)


def _since(turn: Turn, history: History[Mention], key: int | str, seconds: float) -> Iterator[Mention]:
    before = None
    while page := turn.histories.page(history, key, limit=_MOST_RECALLED, before=before):
        for row in page:
            if turn.now - row.entry.ended > seconds:
                return
            yield row.entry
        before = page[-1].id
