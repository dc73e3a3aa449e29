"""Taking an erased account's words and names out of letters and lines of recall."""

import attrs

from throwdown.engine import History, HistoryRow, Turn
from throwdown.features.leaving import ERASED, NAMELESS, Author
from throwdown.features.messaging.letters import Letter
from throwdown.features.messaging.parties import Party
from throwdown.features.messaging.recall import RecallLine


def _unnamed(party: Party, author: Author) -> Party:
    return Party(party.id, NAMELESS) if party.id in author.characters else party


def erase_letter(turn: Turn, history: History[Letter], row: HistoryRow[Letter], author: Author) -> None:
    """A letter of theirs keeps its place, because the others are numbered by counting."""
    letter = attrs.evolve(row.entry, to=tuple(_unnamed(one, author) for one in row.entry.to))
    if letter.author.id in author.characters:
        letter = Letter(
            _unnamed(letter.author, author), letter.at, ERASED, ERASED, letter.to, number=letter.number
        )
    if letter != row.entry:
        turn.histories.replace(history, row.id, letter)


def erase_line(turn: Turn, history: History[RecallLine], row: HistoryRow[RecallLine], author: Author) -> None:
    if row.entry.author.id in author.characters:
        turn.histories.remove(history, row.id)
