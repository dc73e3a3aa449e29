"""Format 1 locked an exit or a thing with three fields, and a channel or a board with a role."""

import sqlite3

from throwdown_server.host.format_2.rows import Json, World, rewrite


def upgrade(db: sqlite3.Connection, _: World) -> None:
    rewrite(db, "record", "lock", _convert_object_lock)
    rewrite(db, "record", "channel", _convert_venue)
    rewrite(db, "record", "board", _convert_venue)


def _convert_object_lock(row: Json) -> None:
    keys = [(kind, row.pop(kind, None)) for kind in ("role", "clearance")]
    keys += (("character", who) for who in row.pop("characters", ()))
    row["lock"] = {"takes": "any", "keys": [{"kind": kind, "value": value} for kind, value in keys if value]}


def _convert_venue(row: Json) -> None:
    for use in ("read", "write"):
        role = row.get(use)
        row[use] = {"takes": "any", "keys": [{"kind": "role", "value": role}]} if role else {"takes": "all"}
