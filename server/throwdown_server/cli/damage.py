"""Saved records and history entries that do not fit their classes, as a faulty plugin could once leave."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import msgspec

from throwdown.engine import Problems, Registry
from throwdown_server import database
from throwdown_server.cli.offline import database_copy
from throwdown_server.folder import GameFolder
from throwdown_server.host import schema, stored_types
from throwdown_server.host.startup import GameConfig
from throwdown_server.host.store import Store

_MOST_NAMED = 50


def damage_in(file: Path, registry: Registry) -> list[str]:
    """`file` is a database in the current format."""
    with closing(sqlite3.connect(file)) as db:
        return list(islice(_misfits(db, registry), _MOST_NAMED))


def _misfits(db: sqlite3.Connection, registry: Registry) -> Iterator[str]:
    records = {name: record for name, (record, _) in registry.tables.items()}
    entries = {name: history.entry for name, history in registry.histories.items()}
    for table, noun, classes in (("record", "record", records), ("history", "entry", entries)):
        for name, key, body in db.execute(f"SELECT kind, id, body FROM {table}"):
            try:
                if name in classes:
                    stored_types.decoder(classes[name]).decode(body)
            except msgspec.DecodeError as error:
                yield stored_types.misfit(noun, name, key, error)


def doubts_about(folder: GameFolder) -> list[str]:
    """Why a whole copy of this game may still not be a sound one."""
    try:
        config = GameConfig.read(folder)
    except Problems:
        return ["Its records were not checked, as the game's files have mistakes. Run throwdown check."]
    if database.saved_format(folder) == schema.FORMAT:
        return damage_in(folder.database, config.registry)
    with database_copy(folder) as copy:
        Store(copy, config.data.by_type).close()
        return damage_in(copy, config.registry)
