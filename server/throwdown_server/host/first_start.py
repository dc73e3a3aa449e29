"""Creating a new game, and making sure that its owner has seen their password."""

import os
import secrets

from throwdown.engine import Account, GameCreated, Turn
from throwdown.engine.game import Game
from throwdown.features.accounts import OWNER_NAME
from throwdown_server.folder import GameFolder
from throwdown_server.host.passwords import ThreadedPasswords, hash_password
from throwdown_server.host.store import Store

OWNER_PASSWORD_VARIABLE = "THROWDOWN_WIZARD_PASSWORD"


def new_password() -> str:
    return secrets.token_hex(8)


def found_game(folder: GameFolder, game: Game, store: Store, passwords: ThreadedPasswords, now: float) -> str:
    """Returns what to tell the owner, if the game is new or was stopped before it could show their password.

    The caller saves the game, and removes `folder.unseen_password` once that has been shown.
    """
    unseen = folder.unseen_password.read_text().split() if folder.unseen_password.exists() else []
    accounts = Turn(game.state, now).all(Account) if unseen else ()
    owner = next((account for account in accounts if account.password_hash in unseen), None)
    if not (owner or store.is_empty()):
        return ""
    given = os.environ.get(OWNER_PASSWORD_VARIABLE, "").strip()
    password = given or new_password()
    hashed = hash_password(password, passwords.hasher)
    if not given:
        with folder.unseen_password.open("a") as file:  # the last hash counts until this one is saved
            print(hashed, file=file, flush=True)
            os.fsync(file)
    if owner:
        game.transact(Turn(game.state, now), lambda turn, _: turn.change(owner, password_hash=hashed), None)
    else:
        game.transact(Turn(game.state, now), Turn.emit_event, GameCreated(hashed))
    how = f"the password in {OWNER_PASSWORD_VARIABLE}" if given else f"this password, shown once: {password}"
    return f"A new game. Its owner is {OWNER_NAME}, with {how}"
