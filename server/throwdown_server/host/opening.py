"""Opening a game folder: its settings, features, world files and database."""

import logging
import os
import secrets
import sqlite3
from collections.abc import Iterable

import attrs
import msgspec

from throwdown import features
from throwdown.engine import DataLoaded, Founded, Problems, Registry, Turn
from throwdown.engine.game import Game
from throwdown.engine.registry import WorldData
from throwdown.engine.services import Dice, Services
from throwdown.engine.state import State, load_data
from throwdown.engine.tables import Keep
from throwdown.features.accounts import OWNER_NAME
from throwdown.files import STARTER_WORLD, read_world
from throwdown.settings import Settings
from throwdown_server.folder import GameFolder
from throwdown_server.host import undecodable
from throwdown_server.host.passwords import ThreadedPasswords, hash_password
from throwdown_server.host.store import Store

log = logging.getLogger("throwdown")

OWNER_PASSWORD_VARIABLE = "THROWDOWN_WIZARD_PASSWORD"


@attrs.frozen
class Blueprint:
    """All that can be read and checked while another host still has the game."""

    folder: GameFolder
    settings: Settings
    registry: Registry
    data: WorldData

    @classmethod
    def read(cls, folder: GameFolder, overrides: Iterable[str]) -> "Blueprint":
        settings, registry = folder.settings(overrides), Registry()
        features.install(registry)
        undecodable.install(registry)
        settings.check_keys(registry.sections)
        for section in registry.sections:
            settings.read(section)
        if not folder.world.exists():
            _copy_starter_world(folder)
        return cls(folder, settings, registry, load_data(registry, read_world(folder.world), settings))


def _copy_starter_world(folder: GameFolder) -> None:
    draft = folder.path / "world.new"  # so that an interrupted copy is never taken for the world
    for name, text in read_world(STARTER_WORLD).items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_text(text, encoding="utf-8")
    draft.rename(folder.world)


def open_game(blueprint: Blueprint, dice: Dice, passwords: ThreadedPasswords) -> tuple[Game, Store]:
    """The game as it stands on disk, or `Problems` if what is there cannot be trusted."""
    folder = blueprint.folder
    if folder.founded.exists() and not (folder.database.exists() and folder.database.stat().st_size):
        raise _damaged(folder, "is missing or empty")
    try:
        store = Store(folder.database)
        services = Services(dice, passwords, store.histories, lambda: read_world(folder.world))
        state = State(blueprint.registry, blueprint.settings, services)
        for table in state.tables.values():
            if table.keep is Keep.DISK:
                store.load(table)
        if folder.founded.exists() and store.is_empty():
            raise _damaged(folder, "holds no game")
    except sqlite3.OperationalError as error:
        raise Problems(f"{folder.database} cannot be opened: {error}.") from error
    except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
        raise _damaged(folder, f"is damaged ({error})") from error
    state.tables[WorldData].put(blueprint.data.id, blueprint.data)
    return Game(state), store


def _damaged(folder: GameFolder, how: str) -> Problems:
    return Problems(f"{folder.database} {how}, so the game was not started. Put back a copy of it.")


def found_or_check(
    blueprint: Blueprint, game: Game, store: Store, passwords: ThreadedPasswords, now: float
) -> None:
    """Found the game if it is new, and check that the world files fit it."""
    given = os.environ.get(OWNER_PASSWORD_VARIABLE, "").strip()
    password = given or secrets.token_hex(8)
    if new := store.is_empty():
        game.transact(
            Turn(game.state, now), Turn.announce, Founded(hash_password(password, passwords.hasher))
        )
    game.transact(Turn(game.state, now), Turn.announce, DataLoaded())
    if new:
        store.commit(row for row in game.take_batch().changed if row[0].keep is Keep.DISK)
        how = (
            f"the password in {OWNER_PASSWORD_VARIABLE}"
            if given
            else f"this password, shown once: {password}"
        )
        log.warning("A new game. Its owner is %s, with %s", OWNER_NAME, how)
    blueprint.folder.founded.touch()
