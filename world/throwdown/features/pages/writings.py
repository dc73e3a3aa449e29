"""Pages in exports and erasures."""

from throwdown.engine import History, HistoryRow, Turn
from throwdown.features.leaving import Author, Writings, dated_text
from throwdown.features.messaging import RecallLine, erase_line
from throwdown.features.pages.recall import PAGES


def _text(_: Turn, row: HistoryRow[RecallLine], character: int) -> str:
    return dated_text(row.entry.at, "", row.entry.line) if row.entry.author.id == character else ""


def _erase(turn: Turn, _: History[RecallLine], row: HistoryRow[RecallLine], author: Author) -> None:
    if row.key in author.characters:
        turn.histories.remove(PAGES, row.id)
    else:
        erase_line(turn, PAGES, row, author)


OWN_PAGES = Writings("Pages", PAGES, _text, erase=_erase)
