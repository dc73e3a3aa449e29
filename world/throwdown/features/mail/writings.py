"""Mail in exports and erasures."""

from throwdown.engine import History, HistoryRow, Turn
from throwdown.features.leaving import Author, Writings, dated_text, no_keys
from throwdown.features.mail.mailbox import RECEIVED, SENT
from throwdown.features.messaging import Letter, erase_letter, names


def _text(_turn: Turn, row: HistoryRow[Letter], _character: int) -> str:
    return dated_text(row.entry.at, f"To {names(row.entry.to)}: {row.entry.title}", row.entry.text)


def _erase(turn: Turn, history: History[Letter], row: HistoryRow[Letter], author: Author) -> None:
    if row.key in author.characters:
        turn.histories.remove(history, row.id)
    else:
        erase_letter(turn, history, row, author)


SENT_MAIL = Writings("Mail", SENT, _text, erase=_erase)
RECEIVED_MAIL = Writings("Mail", RECEIVED, keys=no_keys, erase=_erase)
