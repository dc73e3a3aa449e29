"""A player's own settings for their client. They outrank negotiation, and are remembered."""

from typing import Any

import attrs

from throwdown.engine import Account, Registry, Session, Turn, anyone, choose_word, command

# By name, with Python's codec for each. All keep ASCII as it is, so commands survive a wrong choice.
ENCODINGS = {
    "utf8": "utf-8",
    "ascii": "ascii",
    "usascii": "ascii",
    "latin1": "cp1252",
    "iso88591": "cp1252",
    "latin2": "iso8859-2",
    "iso88592": "iso8859-2",
    "latin9": "iso8859-15",
    "iso885915": "iso8859-15",
    "koi8r": "koi8-r",
    "cp437": "cp437",
    "macroman": "mac-roman",
    "gbk": "gbk",
    "big5": "big5",
    "euckr": "euc_kr",
    "eucjp": "euc_jp",
} | {f"{prefix}{page}": f"cp{page}" for prefix in ("windows", "cp") for page in range(1250, 1259)}


def prefer(turn: Turn, **choices: Any) -> None:
    """Set preferences on this connection and, once logged in, on the account."""
    session: Session = turn.session
    turn.change(session, preferences=attrs.evolve(session.preferences, **choices))
    if turn.actor is not None and (account := turn.find(Account, turn.me.account)):
        turn.change(account, preferences=attrs.evolve(account.preferences, **choices))


@command("@encoding [<name>]", needs=(anyone,))
def encoding(turn: Turn, name: str = "") -> None:
    """Say which character encoding your client uses, if accents or quotes come out wrong.

    The usual ones are utf-8, windows-1252, latin-1 and ascii. `auto` leaves it to your client again.
    """
    if name:
        spelt = "".join(filter(str.isalnum, name)) or name
        prefer(turn, encoding=ENCODINGS.get(choose_word(spelt, ["auto", *ENCODINGS], "encoding")))
    chosen = turn.session.preferences.encoding
    turn.tell(f"Encoding: {chosen or 'auto'}. This should read as an accented e and curly quotes: “é”")


def install(registry: Registry) -> None:
    registry.commands("Account", encoding)
