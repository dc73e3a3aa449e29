"""The engine: all that a feature or a plugin needs is importable from here."""

from throwdown.engine.arguments import (
    Nearby,
    Player,
    Players,
    Prose,
    Someone,
    Switch,
    Title,
    Verbatim,
)
from throwdown.engine.commands import Command, command
from throwdown.engine.events import (
    DataLoaded,
    GameCreated,
    LineRefused,
    PowerUsed,
    SessionClosing,
    SessionOpened,
    Started,
)
from throwdown.engine.guards import Power, anyone, logged_in, logged_out, playing
from throwdown.engine.history import History, HistoryRow
from throwdown.engine.markup import parse_markup
from throwdown.engine.messages import Data, Kind, Line, Message
from throwdown.engine.model import (
    CHARACTERS_BY_ACCOUNT,
    EXITS_BY_ROOM,
    NPCS_BY_ROOM,
    OBJECTS,
    PLAYERS_BY_NAME,
    ROOMS_BY_FLAG,
    THINGS_BY_HOLDER,
    Account,
    Character,
    Exit,
    Object,
    Preferences,
    Role,
    Room,
    Session,
    Thing,
)
from throwdown.engine.names import choose, choose_word, fold
from throwdown.engine.paging import Page
from throwdown.engine.presence import NOBODY, Audience
from throwdown.engine.refusal import Refused
from throwdown.engine.registry import Registry
from throwdown.engine.services import Disconnect, Restart, Shutdown
from throwdown.engine.spoofs import name_spoofer
from throwdown.engine.tables import Index, Keep
from throwdown.engine.text import (
    coloured,
    counted,
    excerpt,
    heading,
    lines,
    link,
    meter,
    plain,
    rules_line,
    strong,
    table,
)
from throwdown.engine.timers import timer
from throwdown.engine.times import DAY, HOUR, MINUTE, brief, local_time, spelt_out
from throwdown.engine.turn import Turn
from throwdown.owner_files.problems import Problems
from throwdown.words import did_you_mean, listed

__all__ = [
    "CHARACTERS_BY_ACCOUNT",
    "DAY",
    "EXITS_BY_ROOM",
    "HOUR",
    "MINUTE",
    "NOBODY",
    "NPCS_BY_ROOM",
    "OBJECTS",
    "PLAYERS_BY_NAME",
    "ROOMS_BY_FLAG",
    "THINGS_BY_HOLDER",
    "Account",
    "Audience",
    "Character",
    "Command",
    "Data",
    "DataLoaded",
    "Disconnect",
    "Exit",
    "GameCreated",
    "History",
    "HistoryRow",
    "Index",
    "Keep",
    "Kind",
    "Line",
    "LineRefused",
    "Message",
    "Nearby",
    "Object",
    "Page",
    "Player",
    "Players",
    "Power",
    "PowerUsed",
    "Preferences",
    "Problems",
    "Prose",
    "Refused",
    "Registry",
    "Restart",
    "Role",
    "Room",
    "Session",
    "SessionClosing",
    "SessionOpened",
    "Shutdown",
    "Someone",
    "Started",
    "Switch",
    "Thing",
    "Title",
    "Turn",
    "Verbatim",
    "anyone",
    "brief",
    "choose",
    "choose_word",
    "coloured",
    "command",
    "counted",
    "did_you_mean",
    "excerpt",
    "fold",
    "heading",
    "lines",
    "link",
    "listed",
    "local_time",
    "logged_in",
    "logged_out",
    "meter",
    "name_spoofer",
    "parse_markup",
    "plain",
    "playing",
    "rules_line",
    "spelt_out",
    "strong",
    "table",
    "timer",
]
