"""The greeting, and the commands that start and end a visit."""

import re
from typing import ClassVar

import attrs

from throwdown.engine import (
    PLAYERS_BY_NAME,
    Account,
    Count,
    Kind,
    Refused,
    Session,
    Turn,
    Verbatim,
    anyone,
    command,
    counted,
    excerpt,
    fold,
    heading,
    lines,
    logged_in,
    logged_out,
    playing,
    strong,
)
from throwdown.features.accounts.characters import account_of, new_account, new_character
from throwdown.features.accounts.events import BeforeRegistration
from throwdown.features.accounts.guests import admit_guest, guest_refusal
from throwdown.features.accounts.limits import count_creation, watch_greeting
from throwdown.features.accounts.name_rules import MOST_WORDS, free_name
from throwdown.features.accounts.passwords import hashed, set_password
from throwdown.features.accounts.sessions import disconnect, log_in, log_out
from throwdown.features.accounts.throttle import check_password
from throwdown.features.greeting import Greeting

_QUOTED_NAME = re.compile(r'["“]([^"“”]+)["”]\s+(.+)', re.DOTALL)
_ADVISED_PASSWORD = 8


@attrs.frozen
class GameSettings:
    SECTION: ClassVar[str] = "game"
    name: str
    tagline: str
    characters_per_account: Count


def greet(turn: Turn) -> None:
    game = turn.settings(GameSettings)
    watch_greeting(turn)
    turn.tell(
        lines(
            turn.data(Greeting).text or lines(heading(game.name), game.tagline),
            f"New here?   {strong('create <name> <password>')}",
            f"Returning?  {strong('connect <name> <password>')}",
            "" if guest_refusal(turn) else f"Curious?    {strong('connect guest')}",
            f"With a screen reader, first type {strong('screenreader')}",
            "WHO shows who is on, and QUIT leaves.",
        )
    )


@command(
    "create <details:name> <password>",
    needs=(logged_out,),
    aliases=("cr", "cre", "crea", "creat"),
    secret=True,
)
def create(turn: Turn, details: Verbatim, password: Verbatim) -> None:
    """Make a character, and start playing.

    Put the name in quotes if it, or the password, has a space: create "Mary Ann" <password>
    """
    if quoted := _QUOTED_NAME.fullmatch(f"{details} {password}"):
        details, password = quoted.groups()
    elif len(password.split()) > 1:
        raise Refused('Where does the name end? Put it in quotes: create "Mary Ann" <password>')
    name = free_name(turn, details)
    turn.emit_event(BeforeRegistration())
    count_creation(turn)
    log_in(turn, new_character(turn, name, new_account(turn, hashed(turn, password))), new=True)
    if len(password) < _ADVISED_PASSWORD:
        turn.tell("That password is easy to guess. @password <old>=<new> sets a longer one.")


@command(
    "connect <details:name> <password>",
    "connect guest",
    needs=(logged_out,),
    aliases=("co", "con", "conn", "conne", "connec"),
    secret=True,
)
def connect(turn: Turn, details: Verbatim = "guest", password: Verbatim = "-") -> None:
    """Play a character that you have made, or look around as a guest. A name with a space goes in quotes."""
    name, password = _name_and_password(turn, f"{details} {password}")
    if fold(name) == "guest":  # some clients always send a password
        admit_guest(turn)
        return
    found = turn.where(PLAYERS_BY_NAME, fold(name))
    account = turn.find(Account, found[0].account) if found else None
    if account is None or not account.password_hash:
        raise Refused(
            f'There is no character called "{excerpt(name)}". To make one: create <name> <password>'
        )
    if check_password(turn, found[0], password):
        log_in(turn, found[0])
    else:
        turn.tell("That is not the right password.", Kind.REFUSAL)


def _name_and_password(turn: Turn, typed: str) -> tuple[str, str]:
    """Without quotes, the name is the longest run of words that is one."""
    if quoted := _QUOTED_NAME.fullmatch(typed):
        return quoted[1], quoted[2]
    splits = (typed.split(None, words) for words in range(MOST_WORDS, 0, -1))
    readings = [(" ".join(words[:-1]), words[-1]) for words in splits]
    return next((r for r in readings if turn.where(PLAYERS_BY_NAME, fold(r[0]))), readings[-1])


@command("@password <old>=<new>", needs=(playing,), secret=True)
def change_password(turn: Turn, old: Verbatim, new: Verbatim) -> None:
    """Change the password of your account, and so of all your characters. Your other connections close."""
    # A password may itself hold "=". The old one ends at the first, unless it is in quotes.
    if quoted := re.fullmatch(r'"(.+?=.*?)"\s*=\s*(.+)', f"{old}={new}"):
        old, new = quoted.groups()
    if check_password(turn, turn.me, old):
        closed = set_password(turn, account_of(turn, turn.me), hashed(turn, new))
        turn.tell("Password changed." + (f" Closed {counted(closed, 'other connection')}." if closed else ""))
    else:
        turn.tell('That is not your old password. If it has an "=" in it, put it in quotes.', Kind.REFUSAL)


@command("QUIT", needs=(anyone,))
def quit_game(turn: Turn) -> None:
    """Leave the game. Everything is already saved."""
    disconnect(turn, turn.session, "Goodbye.")


@command("LOGOUT", needs=(logged_in,))
def logout(turn: Turn) -> None:
    """Go back to the greeting, to play someone else."""
    log_out(turn, turn.session)
    greet(turn)


@command("@boot/me", needs=(logged_in,))
def boot_me(turn: Turn) -> None:
    """Close your character's other connections."""
    others = turn.presence.sessions(turn.me.id) - {turn.session.id}
    for session in others:
        disconnect(turn, turn.get(Session, session), "You closed this connection from another.")
    turn.tell(f"Closed {counted(len(others), 'other connection')}.")


@command("IDLE [<anything>]", needs=(anyone,), aliases=("@@",), quiet=True)
def idle(turn: Turn, anything: Verbatim = "") -> None:
    """Do nothing, and leave your idle time alone. For a client's keepalive."""
