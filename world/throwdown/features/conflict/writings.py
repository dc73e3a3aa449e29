"""Stakes in exports and erasures. Who won stays, since it is the other side's record too."""

from collections.abc import Iterable

import attrs

from throwdown.engine import History, HistoryRow, Turn
from throwdown.features.conflict.archive import MENTIONS, PAST
from throwdown.features.conflict.records import Conflict, RulesLine
from throwdown.features.leaving import ERASED, AccountErased, Author, Writings, dated_text, listed_in


def _lines(lines: Iterable[RulesLine], author: Author) -> list[RulesLine]:
    """A line with a player's text in it names them as its author, or holds the text apart as its quote."""
    return [
        line if line.author not in author.characters else attrs.evolve(line, quote="", author=None)
        for line in lines
        if line.quote or line.author not in author.characters
    ]


def _without_words(conflict: Conflict, author: Author) -> Conflict:
    moves = tuple(
        attrs.evolve(move, stakes=ERASED) if move.stakes and move.actor in author.characters else move
        for move in conflict.moves
    )
    outcome = conflict.outcome
    if outcome:
        beats = tuple(attrs.evolve(beat, lines=_lines(beat.lines, author)) for beat in outcome.beats)
        outcome = attrs.evolve(outcome, beats=beats)
    before = conflict.notes_before_beats
    return attrs.evolve(
        conflict,
        moves=moves,
        outcome=outcome,
        notes=tuple(_lines(conflict.notes, author)),
        notes_before_beats=before and len(_lines(conflict.notes[:before], author)),
    )


def erase_open(turn: Turn, event: AccountErased) -> None:
    for conflict in list(turn.all(Conflict)):
        if not event.author.characters.isdisjoint(conflict.names):
            turn.add(_without_words(conflict, event.author))


def _erase_past(turn: Turn, _: History[Conflict], row: HistoryRow[Conflict], author: Author) -> None:
    if (conflict := _without_words(row.entry, author)) != row.entry:
        turn.histories.replace(PAST, row.id, conflict)


def _stakes(_: Turn, row: HistoryRow[Conflict], character: int) -> str:
    stakes = dict.fromkeys(one.stakes for one in row.entry.moves if one.actor == character and one.stakes)
    return dated_text(row.entry.opened, f"Conflict #{row.key}", "\n".join(stakes)) if stakes else ""


OWN_STAKES = Writings("Stakes", PAST, _stakes, listed_in(MENTIONS, lambda one: one.conflict), _erase_past)
