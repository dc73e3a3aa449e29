"""The game as a turn with no player: on a copy, or on the game itself while it is stopped."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import SystemRandom

from throwdown.engine import GameCreated, Turn
from throwdown.engine.game import Game
from throwdown_server import database
from throwdown_server.backups import disk
from throwdown_server.folder import GameFolder
from throwdown_server.host.passwords import ThreadedPasswords
from throwdown_server.host.startup import GameConfig, load_game, open_game, save
from throwdown_server.lock import claimed


def turn_in(game: Game) -> Turn:
    return Turn(game.state, time.time())


def _services() -> tuple[SystemRandom, ThreadedPasswords]:
    return SystemRandom(), ThreadedPasswords(ThreadPoolExecutor(max_workers=1), lambda: None)


@contextmanager
def database_copy(folder: GameFolder) -> Iterator[Path]:
    """A verified copy of the database, to throw away. A game that has never started gets an empty one."""
    if not database.saved_format(folder):
        yield Path(":memory:")
        return
    with disk.locked_scratch(folder) as scratch:
        disk.require_room(scratch, database.size(folder))
        database.copy(folder, copy := scratch / folder.database.name)
        yield copy


@contextmanager
def opened_copy(config: GameConfig, copy: Path) -> Iterator[Game]:
    """Open a copy of the database as a server would: upgraded if it is old, and set up if it is new."""
    game, store = load_game(config, copy, *_services())
    with closing(store):
        if store.is_empty():
            game.transact(turn_in(game), Turn.emit_event, GameCreated(""))
        yield game


@contextmanager
def stopped_game(folder: GameFolder) -> Iterator[Game]:
    """The real game, which is saved if the block ends well."""
    database.require_game(folder)
    with ExitStack() as stack:
        stack.enter_context(claimed(folder))
        game, store = open_game(GameConfig.read(folder), *_services())
        stack.callback(store.close)
        yield game
        with database.faults_explained(folder):
            save(game, store)
