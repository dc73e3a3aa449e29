"""A player's own settings for their client. They outrank negotiation, and are remembered."""

from collections.abc import Callable
from typing import Any

import attrs

from throwdown.engine import (
    Account,
    Preferences,
    Refused,
    Registry,
    Session,
    Turn,
    anyone,
    choose_word,
    coloured,
    command,
    link,
    table,
)

# By name, with Python's codec for each. All keep ASCII as it is, so commands survive a wrong choice.
ENCODINGS = {
    "utf8": "utf-8",
    "ascii": "ascii",
    "usascii": "ascii",
    "latin1": "iso8859-1",
    "iso88591": "iso8859-1",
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
COLOURS = {"auto": None, "off": 0, "on": 16, "16": 16, "256": 256, "truecolour": 2**24, "truecolor": 2**24}
NARROWEST, WIDEST = 20, 250

_MOST_SAVED_ENCODINGS = 20  # for one account; a client can give any name
_COLOUR_NAMES = {None: "auto", 0: "off", 16: "16", 256: "256", 2**24: "truecolour"}
_SWITCH = {"auto": None, "on": True, "off": False}
_SWITCH_NAMES = {value: name for name, value in _SWITCH.items()}


def prefer(turn: Turn, **choices: Any) -> None:
    """Set preferences on this connection and, once logged in, on the account."""
    _update(turn, lambda old: attrs.evolve(old, **choices))


def _update(turn: Turn, changed: Callable[[Preferences], Preferences]) -> None:
    """Each copy is changed apart, since another connection may have saved something to the account."""
    if session := turn.find(Session, turn.session_id):
        turn.change(session, preferences=changed(session.preferences))
    if turn.actor is not None and (account := turn.find(Account, turn.me.account)):
        turn.change(account, preferences=changed(account.preferences))


@attrs.frozen
class Option:
    """A preference that a feature adds. Offer it, and `@settings` lists it."""

    command: str  # that sets it; the choice is stored under this name
    default: str

    def of(self, preferences: Preferences) -> str:
        return preferences.options.get(self.command, self.default)

    def set(self, turn: Turn, value: str) -> None:
        _update(turn, lambda old: attrs.evolve(old, options=old.options | {self.command: value}))


def zone_name(chosen: Preferences) -> str:
    """A time zone's name for players. The tz database calls UTC+2 `Etc/GMT-2`."""
    return (chosen.time_zone or "UTC").replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")


def _encoding_name(turn: Turn) -> str:
    session = turn.find(Session, turn.session_id)
    chosen = session.chosen_encoding if session else ""
    return "latin-1" if chosen == "iso8859-1" else chosen.replace("cp125", "windows-125") or "auto"


def _with_encoding(old: Preferences, option: str, codec: str) -> Preferences:
    others = [name for name in old.options if name.startswith("@encoding ") and name != option]
    forgotten = others[: 1 - _MOST_SAVED_ENCODINGS]
    kept = {name: value for name, value in old.options.items() if name not in forgotten}
    return attrs.evolve(old, options=kept | {option: codec})


@command("@encoding [<name>]", needs=(anyone,))
def encoding(turn: Turn, name: str = "") -> None:
    """Say which character encoding your client uses, if accents or quotes come out wrong.

    The usual ones are utf-8, windows-1252, latin-1 and ascii. `auto` leaves it to your client again.
    Your choice is remembered for this client alone.
    """
    if name and (session := turn.find(Session, turn.session_id)):
        spelt = "".join(filter(str.isalnum, name)) or name
        codec = ENCODINGS.get(choose_word(spelt, ["auto", *ENCODINGS], "encoding"), "")
        turn.change(session, encoding=codec)
        _update(turn, lambda old: _with_encoding(old, session.encoding_option, codec))
    chosen = _encoding_name(turn)
    turn.tell(f"Encoding: {chosen}. This should read as an accented e and curly quotes: “é”")


@command("@width [<columns>]", needs=(anyone,))
def width(turn: Turn, columns: str = "") -> None:
    """Say how many columns wide your window is, for tables and headings. `auto` asks your client."""
    if columns.lower() == "auto":
        prefer(turn, width=None)
    elif columns.isdecimal() and len(columns) < 4 and NARROWEST <= int(columns) <= WIDEST:
        prefer(turn, width=int(columns))
    elif columns:
        raise Refused(f"A width is a number from {NARROWEST} to {WIDEST}, or auto.")
    turn.tell(f"Width: {turn.preferences.width or 'auto'}.")


@command("@colour [<depth:off|16|256|truecolour|auto>]", needs=(anyone,), aliases=("@color",))
def colour(turn: Turn, depth: str = "") -> None:
    """Say how many colours your client can show, or turn them off. `auto` asks your client."""
    if depth:
        prefer(turn, colours=COLOURS[choose_word(depth, COLOURS, "colour setting")])
    sample = " ".join(coloured(name[0], name) for name in ("red", "green", "blue"))
    turn.tell(f"Colour: {_COLOUR_NAMES[turn.preferences.colours]}. A sample: {sample}.")


@command("@screenreader [<mode:on|off|auto>]", needs=(anyone,), aliases=("@screen-reader",))
def screen_reader(turn: Turn, mode: str = "on") -> None:
    """Turn on screen-reader mode: tables read as sentences, and there are no rules, bars or colours.

    It works before you log in, and is remembered. `auto` asks your client. See also `@reveals`.
    """
    chosen = choose_word(mode, _SWITCH, "setting")
    prefer(turn, screen_reader=_SWITCH[chosen])
    advice = " To hear each conflict's result as one message, type: @reveals whole" if chosen == "on" else ""
    turn.tell(f"Screen-reader mode: {chosen}.{advice}")


@command("@settings", needs=(anyone,), aliases=("@prefs", "@preferences"))
def settings(turn: Turn) -> None:
    """List your settings. They outrank what your client reports, and are remembered for your account."""
    chosen = turn.preferences
    values = {
        "@screenreader": _SWITCH_NAMES[chosen.screen_reader],
        **{option.command: option.of(chosen) for option in turn.offered(Option)},
        "@width": chosen.width or "auto",
        "@colour": _COLOUR_NAMES[chosen.colours],
        "@encoding": _encoding_name(turn),
        "@timezone": zone_name(chosen),
    }
    rows = ((link(name, f"help {name}"), value) for name, value in values.items())
    turn.tell(table(("Setting", "Value"), rows))


def install(registry: Registry) -> None:
    registry.commands("Settings", settings, screen_reader, width, colour, encoding)
