"""One turn: an input line, a timer, a connect or a disconnect. It happens entirely or not at all."""

from collections.abc import Collection, Hashable, Iterable, Set
from typing import Any, TypeVar

from throwdown.engine.events import DataLoaded
from throwdown.engine.history import Histories
from throwdown.engine.messages import Data, Kind, Line, Message
from throwdown.engine.model import NPCS_BY_ROOM, Account, Character, Preferences, Room, Sequence, Session
from throwdown.engine.presence import Audience, Presence
from throwdown.engine.registry import WorldData
from throwdown.engine.services import HostRequest, RandomSource
from throwdown.engine.spoofs import signed
from throwdown.engine.state import GameState, load_data
from throwdown.engine.tables import Index, Key, R, Record, Table
from throwdown.engine.timers import Timer, TimerAction, timer_id

T = TypeVar("T")

Delivery = tuple[frozenset[int], Message]  # to these sessions


class Turn:
    __slots__ = ("actor", "journal", "now", "outbox", "requests", "session_id", "state", "used_power")

    def __init__(self, state: GameState, now: float, session: Session | None = None) -> None:
        self.state, self.now = state, now
        self.session_id = session.id if session else None
        self.actor = session.character if session else None
        self.journal: dict[tuple[Table[Any], Key], Record | None] = {}  # each changed row as it was before
        self.outbox: list[Delivery] = []
        self.requests: tuple[HostRequest, ...] = ()
        self.used_power = False

    # Who is acting

    @property
    def me(self) -> Character:
        assert self.actor is not None, "nobody is logged in on this turn"
        return self.state.characters.rows[self.actor]

    @property
    def here(self) -> Room:
        return self.get(Room, self.me.room)

    @property
    def session(self) -> Session:
        assert self.session_id is not None, "no connection caused this turn"
        return self.state.sessions.rows[self.session_id]

    # Reading

    def get(self, record: type[R], key: Key) -> R:
        row: R = self.state.tables[record].rows[key]
        return row

    def find(self, record: type[R], key: Key | None) -> R | None:
        return None if key is None else self.state.tables[record].rows.get(key)

    def all(self, record: type[R]) -> Collection[R]:
        """In no set order. Copy it before changing that table."""
        return self.state.tables[record].rows.values()

    def where(self, index: Index[R], entry: Hashable) -> list[R]:
        """In order of id."""
        table = self.state.tables[index.record]
        keys = table.indexes[index].get(entry)
        return [table.rows[key] for key in sorted(keys)] if keys else []

    def ids(self, index: Index[R], entry: Hashable) -> Set[Key]:
        """The ids that `where` would find, at no cost however many. Copy it before changing that table."""
        return self.state.tables[index.record].indexes[index].get(entry, frozenset())

    def settings(self, section: type[T]) -> T:
        values: T = self.state.settings[section]
        return values

    def data(self, kind: type[T]) -> T:
        value: T = self.get(WorldData, 0).by_type[kind]
        return value

    def offered(self, kind: type[T]) -> list[T]:
        return self.state.registry.offers.get(kind, [])

    def preferences(self, character: Character) -> Preferences:
        account = self.find(Account, character.account)
        return account.preferences if account else Preferences()

    @property
    def histories(self) -> Histories:
        return self.state.services.histories

    @property
    def dice(self) -> RandomSource:
        return self.state.services.dice

    # Who is about

    @property
    def presence(self) -> Presence:
        return self.state.presence

    def online(self) -> list[Character]:
        """The connected characters that the actor, or the public, may know of."""
        return self._visible(self.state.characters.rows[key] for key in sorted(self.presence.online))

    def seems_online(self, character: Character) -> bool:
        return character.id in self.presence.online and bool(self._visible([character]))

    def visible_in(self, room: int, viewer: Character | None = None) -> list[Character]:
        """The connected characters and NPCs in a room that the viewer, by default the actor, can see."""
        players = [self.state.characters.rows[key] for key in sorted(self.presence.in_room(room))]
        return self._visible(players + self.where(NPCS_BY_ROOM, room), viewer)

    def idle_seconds(self, character: Character) -> float:
        inputs = (self.state.last_input.get(key, self.now) for key in self.presence.sessions(character.id))
        return self.now - max(inputs, default=self.now)

    def _visible(self, characters: Iterable[Character], viewer: Character | None = None) -> list[Character]:
        viewer = viewer or self.find(Character, self.actor)
        if viewer is None:
            return [one for one in characters if not one.hidden and one.companion_of is None]
        return list(filter(viewer.sees, characters))

    # Writing

    def add(self, record: R) -> R:
        """Add a record, or replace the one with its id."""
        self._put(self.state.tables[type(record)], record.id, record)
        return record

    def change(self, record: R, **changes: object) -> R:
        """Change fields of the record as it now stands, even if the one given is from earlier in the turn."""
        table, key = self.state.tables[type(record)], record.id
        changed: R = table.evolved(key, changes)
        self.journal.setdefault((table, key), table.put(key, changed, changes))
        return changed

    def delete(self, record: Record | None) -> None:
        if record is not None:
            self._put(self.state.tables[type(record)], record.id, None)

    def next_id(self, sequence: str) -> int:
        before = self.find(Sequence, sequence)
        return self.add(Sequence(sequence, before.last + 1 if before else 1)).last

    def reload_data(self) -> None:
        """Read the world files again, or raise `Problems`."""
        self.add(load_data(self.state.registry, self.state.services.read_world(), self.state.raw_settings))
        self.emit_event(DataLoaded())

    def _put(self, table: Table[Any], key: Key, record: Record | None) -> None:
        self.journal.setdefault((table, key), table.put(key, record))

    # Later, and elsewhere

    def schedule(self, action: TimerAction, subject: int, seconds: float) -> None:
        self.add(Timer(timer_id(action, subject), action.name, subject, self.now + seconds))

    def scheduled(self, action: TimerAction, subject: int) -> Timer | None:
        return self.find(Timer, timer_id(action, subject))

    def cancel(self, action: TimerAction, subject: int) -> None:
        self.delete(self.scheduled(action, subject))

    def emit_event(self, event: T) -> T:
        for handler in self.state.registry.handlers.get(type(event), ()):
            handler(self, event)
        return event

    def request(self, request: HostRequest) -> None:
        self.requests += (request,)

    # Telling

    def send(self, message: Message, to: Audience) -> Audience:
        """The one way to tell characters anything. Returns those it was let through to, online or not."""
        to = self.admit(message, to)
        self._deliver(message, self.state.presence.sessions_of(to))
        for observe in self.state.registry.observers[message.kind]:
            observe(self, message, to)
        return to

    def admit(self, message: Message, to: Audience) -> Audience:
        """Those that a message may reach. Raises `Refused` if its author may not send it."""
        if message.author is not None:
            for narrow in self.state.registry.filters[message.kind]:
                to = narrow(self, message, to)
        return to

    def tell(
        self, text: str, kind: Kind = Kind.NOTICE, *, data: Data | None = None, session: int | None = None
    ) -> None:
        """Answer on one connection: by default, the one that caused this turn."""
        session = self.session_id if session is None else session
        if session is not None:
            self._deliver(Message(text, kind, data=data), frozenset((session,)))

    def notify(self, character: int, text: str) -> None:
        """Give one character a notice from the game itself."""
        self.send(Message(text), frozenset((character,)))

    def send_to_room(self, text: str, kind: Kind) -> None:
        """The actor says or does something that reads the same to all."""
        me = self.me
        self.send(Message(text, kind, me, me.room), self.state.presence.in_room(me.room))

    def show(
        self, line: Line, *, actor: Character | None = None, target: Character | None = None, **values: object
    ) -> None:
        """Tell the actor, the target and the rest of the room, each in their own wording."""
        actor = actor or self.me
        words = {key: getattr(value, "name", value) for key, value in values.items()}
        words["actor"], words["target"] = actor.name, target and target.name
        onlookers = self.state.presence.in_room(actor.room)
        for party, wording in ((actor, line.actor), (target, line.target)):
            if party and wording:
                self.send(Message(wording.format_map(words), line.kind, actor), frozenset((party.id,)))
            if party and (wording or party is actor):
                onlookers -= {party.id}
        if line.room:
            self.send(Message(line.room.format_map(words), line.kind, actor, actor.room), onlookers)

    def _deliver(self, message: Message, sessions: frozenset[int]) -> None:
        message.text = signed(message.text, message.author.name if message.author else "quoted")
        if sessions:
            self.outbox.append((sessions, message))
