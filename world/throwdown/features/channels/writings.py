"""Lines of recall in exports and erasures."""

from throwdown.engine import HistoryRow, Turn
from throwdown.features.channels.records import RECALL, Channel
from throwdown.features.leaving import Writings, dated_text, under_keys
from throwdown.features.messaging import RecallLine, erase_line


def _readable(turn: Turn, row: HistoryRow[RecallLine]) -> bool:
    channel = turn.get(Channel, row.key)
    return row.id > channel.wiped and channel.open_to(turn, turn.me)


OWN_LINES = Writings(
    "Channels",
    RECALL,
    lambda _, row, who: dated_text(row.entry.at, "", row.entry.line) if row.entry.author.id == who else "",
    under_keys(lambda turn, _: (channel.id for channel in turn.all(Channel))),
    erase=erase_line,
    readable=_readable,
)
