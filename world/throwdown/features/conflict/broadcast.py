"""Telling a conflict's parties and its room what happens in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, groupby

import attrs

from throwdown.engine import NOBODY, Audience, Character, Data, Kind, Message, Refused, Turn
from throwdown.features.conflict.json_record import personal, public_record
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY, Conflict, Facts, RulesLine, rules_line
from throwdown.features.conflict.reveals_option import takes_whole
from throwdown.features.conflict.states import State
from throwdown.features.conflict.system import owed, system_of

PACKAGE = "Throwdown.Conflict"
CROWD = 6  # among this many people, more lines than this at once become a digest and each party's own


def audience_of(turn: Turn, conflict: Conflict) -> Audience:
    """Its parties, wherever they have got to, and the room."""
    watching = NOBODY if conflict.private else turn.audience(conflict.room)
    return watching.union(who for who in conflict.names if turn.find(Character, who))


def tell(turn: Turn, conflict: Conflict, lines: Sequence[RulesLine], to: Audience | None = None) -> None:
    """Tell these lines to everyone, or to `to`, and put them in the scene log."""
    to = audience_of(turn, conflict) if to is None else to
    _send(turn, conflict, _digested(conflict, lines), to, None if conflict.private else conflict.room)


def tell_beat(turn: Turn, conflict: Conflict, *, last: bool) -> None:
    """Tell the newest beat. Those who take reveals whole get nothing until the last, and then all."""
    everyone = audience_of(turn, conflict)
    whole = frozenset(key for key in everyone if takes_whole(turn, key))
    tell(turn, conflict, conflict.beats_shown[-1].lines, everyone - whole)
    if last and whole:
        lines = [line for beat in conflict.beats_shown for line in _digested(conflict, beat.lines)]
        _send(turn, conflict, lines, whole, None)


def _digested(conflict: Conflict, lines: Sequence[RulesLine]) -> Sequence[RulesLine]:
    if len(conflict.names) < CROWD or sum(bool(line.brief) for line in lines) <= CROWD:
        return lines
    stakes_last = sorted(lines, key=lambda line: line.author is not None)
    briefs = Counter(line.brief for line in stakes_last if line.brief)
    digest = RulesLine("; ".join(f"{brief} (x{n})" if n > 1 else brief for brief, n in briefs.items()) + ".")
    return [
        digest,
        *(RulesLine("", line.views, author=line.author) if line.brief else line for line in lines),
    ]


def _send(
    turn: Turn, conflict: Conflict, lines: Sequence[RulesLine], to: Audience, place: int | None
) -> None:
    for author, run in groupby(lines, lambda line: line.author):
        _send_run(turn, conflict, list(run), _reached_by(turn, author, to), author, place)


def _send_run(
    turn: Turn,
    conflict: Conflict,
    lines: list[RulesLine],
    to: Audience | None,
    author: int | None,
    place: int | None,
) -> None:
    if to is None:
        return
    writer = turn.find(Character, author)
    apart = to.intersection(chain.from_iterable(line.views for line in lines))
    for who in sorted(apart):
        text = _joined(conflict.id, (line.views.get(who, line.text) for line in lines))
        turn.send(Message(text, Kind.RULES, writer, origin=conflict.room), frozenset((who,)))
    if text := _joined(conflict.id, (line.text for line in lines)):
        turn.send(Message(text, Kind.RULES, writer, place, origin=conflict.room), to - apart)


def _joined(number: int, texts: Iterable[str]) -> str:
    return "\n".join(rules_line(number, text) for text in texts if text)


def _reached_by(turn: Turn, author: int | None, to: Audience) -> Audience | None:
    """Those whom its author's poses reach. None for one who is gagged, which must not stop a reveal."""
    try:
        return turn.admit(Message("", Kind.POSE, turn.find(Character, author)), to)
    except Refused:
        return None


def _reached_by_all(turn: Turn, conflict: Conflict, to: Audience) -> Audience:
    authors = {move.actor for move in conflict.moves if move.stakes}.union(n.author for n in conflict.notes)
    for author in filter(None, authors):
        to = _reached_by(turn, author, to) or NOBODY
    return to


def publish(turn: Turn, conflict: Conflict) -> None:
    """Send the record to the clients that take data."""
    everyone = audience_of(turn, conflict)
    whole = frozenset(who for who in everyone if _holds_back(turn, conflict, who))
    _publish(turn, conflict, everyone - whole)
    if whole and conflict.shown == 1:  # so that they offer no more answers
        _publish(turn, attrs.evolve(conflict, shown=0), whole)


def _holds_back(turn: Turn, conflict: Conflict, who: int) -> bool:
    return conflict.state is State.REVEALING and takes_whole(turn, who)


def _publish(turn: Turn, conflict: Conflict, everyone: Audience) -> None:
    asks = owed(turn, conflict)
    trusting = _reached_by_all(turn, conflict, everyone)
    for audience, with_stakes in ((trusting, True), (everyone - trusting, False)):
        if audience:
            record = public_record(turn, conflict, asks, with_stakes=with_stakes)
            owing = audience.intersection(ask.who for ask in asks if ask.who in turn.presence.online)
            for who in owing:
                data = Data(PACKAGE, personal(turn, conflict, record, asks, who))
                turn.send(Message("", Kind.RULES, data=data), frozenset((who,)))
            turn.send(Message("", Kind.RULES, data=Data(PACKAGE, record)), audience - owing)


def record_for(turn: Turn, conflict: Conflict, viewer: int) -> Facts:
    asks, with_stakes = owed(turn, conflict), bool(_reached_by_all(turn, conflict, frozenset((viewer,))))
    return personal(
        turn, conflict, public_record(turn, conflict, asks, with_stakes=with_stakes), asks, viewer
    )


def open_conflicts(turn: Turn, character: Character) -> list[Data]:
    """A character's unfinished conflicts, for a client that has just logged in."""
    conflicts = [
        attrs.evolve(conflict, shown=0) if _holds_back(turn, conflict, character.id) else conflict
        for conflict in turn.where(CONFLICTS_BY_PARTY, character.id)
    ]
    return [Data(PACKAGE, record_for(turn, conflict, character.id)) for conflict in conflicts]


def story(turn: Turn, conflict: Conflict, viewer: int | None) -> str:
    """All that has been told of a conflict so far, in full. With no viewer, no block or gag applies."""
    system = system_of(turn, conflict)
    early = conflict.notes[: conflict.notes_before_beats]
    lines = [
        *(line for move in conflict.moves for line in system.declaration(conflict, move)),
        *early,
        *(line for beat in conflict.beats_shown for line in beat.lines),
        *conflict.notes[len(early) :],
    ]
    if viewer is not None:
        lines = [line for line in lines if _reached_by(turn, line.author, frozenset((viewer,)))]
    return _joined(conflict.id, (line.text for line in lines))
