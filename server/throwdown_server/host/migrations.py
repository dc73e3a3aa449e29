"""The steps that bring an older database up to date."""

import sqlite3
from collections.abc import Callable

from throwdown_server.host import format_2, schema
from throwdown_server.host.format_2.rows import World

STEPS: list[Callable[[sqlite3.Connection, World], None]] = [lambda db, _: schema.create(db), format_2.upgrade]
"""Step n turns format n into format n + 1. A released step never changes."""


def migrate(db: sqlite3.Connection, world: World) -> None:
    """All steps share one transaction, so an interrupted upgrade leaves the old format whole."""
    if steps := STEPS[schema.format_of(db) :]:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for step in steps:
                step(db, world)
            db.execute(f"PRAGMA user_version = {len(STEPS)}")
    schema.erase_what_is_deleted(db)
