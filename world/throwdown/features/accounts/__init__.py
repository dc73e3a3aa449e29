"""Accounts, their characters, and logging in."""

from throwdown.engine import Keep, Registry, SessionClosing, SessionOpened
from throwdown.features.accounts import login, naming, throttle, who
from throwdown.features.accounts.characters import (
    OWNER_NAME,
    delete_character,
    new_account,
    new_character,
    start_room,
)
from throwdown.features.accounts.events import (
    CharacterCreated,
    CharacterDeleted,
    LoggedIn,
    LoggedOut,
    LoggingIn,
    Registering,
)
from throwdown.features.accounts.links import disconnect, log_in, log_out

__all__ = [
    "OWNER_NAME",
    "CharacterCreated",
    "CharacterDeleted",
    "LoggedIn",
    "LoggedOut",
    "LoggingIn",
    "Registering",
    "delete_character",
    "disconnect",
    "log_in",
    "new_account",
    "new_character",
    "start_room",
]


def install(registry: Registry) -> None:
    registry.settings(login.GameSettings, throttle.GuessLimits)
    registry.index(naming.PLAYERS_BY_SKELETON)
    registry.table("guesses", throttle.Guesses, keep=Keep.MEMORY)
    registry.timers(throttle.forget_guesses)
    registry.on(SessionOpened, lambda turn, _: login.greet(turn))
    registry.on(SessionClosing, lambda turn, event: log_out(turn, event.session, dropped=True))
    registry.commands(
        "Account",
        login.create,
        login.connect,
        login.change_password,
        login.quit_game,
        login.logout,
        login.boot_me,
        login.idle,
        who.who,
    )
