"""What features add to the game. Each has an `install(registry)`; importing one registers nothing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from throwdown.engine import model
from throwdown.engine.commands import Command
from throwdown.engine.history import History
from throwdown.engine.messages import Kind, Message
from throwdown.engine.presence import Audience
from throwdown.engine.tables import Index, Keep, R, Record
from throwdown.engine.timers import Timer, TimerAction
from throwdown.owner_files.settings import Section, Settings
from throwdown.owner_files.world import WorldFiles

if TYPE_CHECKING:
    from throwdown.engine.turn import Turn

T = TypeVar("T")

Filter = Callable[["Turn", Message, Audience], Audience]
Observer = Callable[["Turn", Message, Audience], None]


@attrs.frozen
class WorldData:
    """Everything made from the world files. As a record, a reload of it rolls back like any change."""

    id: int
    by_type: dict[type, Any]


class Registry:
    def __init__(self) -> None:
        self.topics: dict[str, list[Command]] = {}
        self.fallbacks: list[Callable[[Turn, str], bool]] = []
        self.captures: dict[str, Callable[[Turn, str], None]] = {}
        self.tables: dict[str, tuple[type[Record], Keep]] = {}
        self.indexes: list[Index[Any]] = []
        self.histories: dict[str, History[Any]] = {}
        self.timer_actions: dict[str, TimerAction] = {}
        self.handlers: dict[type, list[Callable[[Turn, Any], None]]] = {}
        self.watchers: dict[type, list[Callable[[Turn, Any, Any], None]]] = {}
        self.filters: dict[Kind, list[Filter]] = {kind: [] for kind in Kind}
        self.observers: dict[Kind, list[Observer]] = {kind: [] for kind in Kind}
        self.sections: list[type[Section]] = []
        self.loaders: dict[type, Callable[[WorldFiles, Settings], object]] = {}
        self.offers: dict[type, list[Any]] = {}
        _install_model(self)

    def commands(self, topic: str, *commands: Command) -> None:
        """`topic` groups them in the help."""
        self.topics.setdefault(topic, []).extend(commands)

    def fallback(self, handler: "Callable[[Turn, str], bool]") -> None:
        """Offer it a logged-in player's line that may be no command. It returns whether it took the line."""
        self.fallbacks.append(handler)

    def capture(self, name: str, handler: "Callable[[Turn, str], None]") -> None:
        """It takes every line of a session whose `capture` is this name."""
        self.captures[name] = handler

    def table(self, name: str, record: type[R], *indexes: Index[R], keep: Keep = Keep.DISK) -> None:
        """The name is stored with the records, so keep it."""
        kept: tuple[type[Record], Keep] = (record, keep)
        _claim(self.tables, name, kept)
        self.index(*indexes)

    def index(self, *indexes: Index[Any]) -> None:
        self.indexes += indexes

    def history(self, *histories: History[Any]) -> None:
        for history in histories:
            _claim(self.histories, history.name, history)

    def timers(self, *actions: TimerAction) -> None:
        for action in actions:
            _claim(self.timer_actions, action.name, action)

    def on(self, event: type[T], handler: "Callable[[Turn, T], None]") -> None:
        self.handlers.setdefault(event, []).append(handler)

    def watch(self, record: type[R], handler: "Callable[[Turn, R | None, R | None], None]") -> None:
        """Called with (old, new) at the end of a turn that changed such a record. It may only send."""
        self.watchers.setdefault(record, []).append(handler)

    def filter(self, handler: Filter, *kinds: Kind) -> None:
        """It narrows the audience of each message of these kinds that has an author, or refuses the turn."""
        for kind in kinds:
            self.filters[kind].append(handler)

    def observe(self, handler: Observer, *kinds: Kind) -> None:
        """It sees each message of these kinds as it is sent."""
        for kind in kinds:
            self.observers[kind].append(handler)

    def settings(self, *sections: type[Section]) -> None:
        self.sections += sections

    def data(self, kind: type[T], load: Callable[[WorldFiles, Settings], T]) -> None:
        """`load` makes the value for `turn.data(kind)` from the world files, or raises `Problems`."""
        self.loaders[kind] = load

    def offer(self, kind: type[T], value: T) -> None:
        """Add to a list that another feature reads with `turn.offered(kind)`, such as its rule systems."""
        self.offers.setdefault(kind, []).append(value)


def _claim(taken: dict[str, T], name: str, value: T) -> None:
    if name in taken:
        raise ValueError(f"Two features use the name {name!r}.")
    taken[name] = value


def _install_model(registry: Registry) -> None:
    registry.table("sequence", model.Sequence)
    registry.table("timer", Timer)
    registry.table("data", WorldData, keep=Keep.MEMORY)
    registry.table("session", model.Session, keep=Keep.CONNECTION)
    registry.table("account", model.Account)
    registry.table(
        "character", model.Character, model.PLAYERS_BY_NAME, model.CHARACTERS_BY_ACCOUNT, model.NPCS_BY_ROOM
    )
    registry.table("room", model.Room, model.ROOMS_BY_FLAG)
    registry.table("exit", model.Exit, model.EXITS_BY_ROOM)
    registry.table("thing", model.Thing, model.THINGS_BY_HOLDER)
