"""Each request gets a list of its staff-only entries, so that a player's page of it need not load them."""

import sqlite3
from collections import defaultdict

import msgspec

from throwdown_server.host.format_2.rows import World


def upgrade(db: sqlite3.Connection, _: World) -> None:
    notes = defaultdict(list)
    query = "SELECT id, shelf, body FROM history WHERE kind = 'requests.entries' ORDER BY id"
    for entry_id, request, body in db.execute(query):
        if msgspec.json.decode(body).get("private"):
            notes[request].append(entry_id)
    next_id = "SELECT max((SELECT max(id) FROM history), shelved, indexed, highest_removed) + 1 FROM progress"
    db.executemany(
        f"INSERT INTO history VALUES (({next_id}), 'core.request_notes', ?, ?)",
        [(request, msgspec.json.encode(ids)) for request, ids in notes.items()],
    )
