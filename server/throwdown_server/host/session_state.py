"""A connection's records, packed for the gateway to keep and hand to the next host."""

from collections.abc import Iterator
from typing import Any

import msgspec

from throwdown.engine.state import GameState
from throwdown.engine.tables import Keep, Table


def _tables(state: GameState) -> Iterator[Table[Any]]:
    return (table for table in state.tables.values() if table.keep is Keep.CONNECTION)


def pack(state: GameState, connection: int) -> bytes:
    return msgspec.json.encode({t.name: t.rows[connection] for t in _tables(state) if connection in t.rows})


def unpack(state: GameState, connection: int, note: bytes) -> None:
    records = msgspec.json.decode(note, type=dict[str, msgspec.Raw])
    for table in _tables(state):
        if table.name in records:
            table.put(connection, msgspec.json.decode(records[table.name], type=table.record))
