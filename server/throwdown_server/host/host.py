"""Runs the gateway's events as turns, commits each batch, and only then says what happened."""

import logging
import math
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable
from time import perf_counter

import attrs

from throwdown.chance import Roller
from throwdown.engine import (
    Disconnect,
    Keep,
    Kind,
    Message,
    Restart,
    Session,
    Shutdown,
    Started,
    Subscription,
    Turn,
)
from throwdown.engine.events import RestartFailed, Stopping
from throwdown.engine.game import Batch
from throwdown.engine.refusal import Pending
from throwdown_server import wire
from throwdown_server.host import gmcp, outbox, search, session_state, undecodable
from throwdown_server.host.passwords import Answers, ThreadedPasswords
from throwdown_server.host.startup import GameConfig, create_or_check, open_game
from throwdown_server.host.style import Style, style_of
from throwdown_server.web.page_queue import PageQueue

log = logging.getLogger("throwdown")

BATCH_SECONDS = 0.008
_TIMER_PAUSE_AFTER_FAILURE = 5.0
NOT_SAVED = "The game could not save to its disk, so your last line did nothing. Please tell staff."


@attrs.define
class _Connection:
    opened: wire.Opened
    note: bytes = b""  # as of the last commit


class Host:
    def __init__(
        self, config: GameConfig, clock: Callable[[], float], dice: Roller, passwords: ThreadedPasswords
    ) -> None:
        self._config, self._clock, self._dice, self._passwords = config, clock, dice, passwords
        self.game, self.store = open_game(config, dice, passwords)
        news = create_or_check(config, self.game, self.store, passwords, clock())
        self._connections: dict[int, _Connection] = {}
        self._styles: dict[int, Style] = {}
        self._events: deque[wire.Event] = deque()
        self._parked: dict[int, tuple[wire.InputLine | wire.Gmcp, Answers]] = {}
        self._pages = PageQueue()
        self._results = wire.Results(console=news)
        self._timers_paused_until = math.inf  # until `Begin`, or an overdue beat would reach nobody
        self._indexing = search.Pacing()

    def receive(self, events: Iterable[wire.Event]) -> None:
        self._events += events

    def seconds_until_work(self) -> float | None:
        if self._events or self._pages.waiting or self._answered():
            return 0
        timer = self.game.state.schedule.first()
        due = max(min(timer.due if timer else math.inf, self._indexing.due), self._timers_paused_until)
        return None if due == math.inf else max(due - self._clock(), 0)

    def step(self) -> wire.Results:
        """Run one batch: due timers, then lines, for a few milliseconds each."""
        now, results = self._clock(), self._results
        self._run_timers(now)
        for connection in self._answered():
            self._line(now, *self._parked.pop(connection))
        deadline, events = perf_counter() + BATCH_SECONDS, self._events
        while events and not results.last and perf_counter() < deadline:
            if type(event := events.popleft()) is wire.InputLine:
                self._line(now, event, {})
            else:
                self._handle(now, event)
        batch = self.game.take_batch()
        try:
            self._index(now, busy=bool(results.done or batch.outbox or events))
            self.store.commit(batch.rows(Keep.DISK))
        except sqlite3.Error as error:
            batch = self._recover(now, error)
        self._publish(batch)
        if self._pages.waiting:
            self._pages.answer(Turn(self.game.state, now), results)
        self._results = wire.Results()
        return results

    def reload(self) -> None:
        """Go back to the last commit. What lives only in memory, the world data included, carries over."""
        before = self.game.state
        self.store.close()
        self.game, self.store = open_game(self._config, self._dice, self._passwords)
        for record, table in before.tables.items():
            for key, row in table.rows.items() if table.keep is Keep.MEMORY else ():
                self.game.state.tables[record].put(key, row)
        self._resume(self._clock())
        self.game.state.last_input.update(before.last_input)

    def _index(self, now: float, *, busy: bool) -> None:
        """Give the search index a slice of time, in a batch that nobody is waiting for."""
        histories = self.store.histories
        if not busy and now >= max(self._indexing.due, self._timers_paused_until):
            histories.catch_up(self._config.registry.histories)
        self._indexing.note(now, busy=busy, behind=histories.unindexed > 0)

    def _run_timers(self, now: float) -> None:
        deadline, schedule = perf_counter() + BATCH_SECONDS, self.game.state.schedule
        while now >= self._timers_paused_until and (timer := schedule.first()) and timer.due <= now:
            self.game.fire(now, timer)
            if perf_counter() > deadline:
                break

    def _answered(self) -> list[int]:
        if not self._parked:
            return []
        return [key for key, (_, answers) in self._parked.items() if all(a.done() for a in answers.values())]

    def _line(self, now: float, line: wire.InputLine | wire.Gmcp, answers: Answers) -> None:
        connection, state = line.connection, self.game.state
        if session := state.sessions.rows.get(connection):
            self._passwords.answers = answers
            encoding = self._styles[connection].encoding
            try:
                if type(line) is wire.InputLine:
                    # A line held back from a paste would leave a hole in it, and later run as a command.
                    errors = "replace" if session.capture else "strict"
                    self.game.line(now, connection, line.data.decode(encoding, errors))
                else:
                    gmcp.receive(self.game, now, connection, line.data)
            except UnicodeDecodeError:
                self.game.run(now, connection, lambda turn: undecodable.hold(turn, line.data, encoding))
            except Pending:
                self._parked[connection] = (line, answers)
                return
            if connection in state.tables[undecodable.HeldLines].rows and self._release(now, connection):
                return
        self._results.done.append(connection)

    def _release(self, now: float, connection: int) -> bool:
        """Queue a held line that can now be read. The connection's input is done once that has run."""
        self._restyle(connection)
        turn = self.game.turn(now, connection)
        if held := self.game.transact(turn, undecodable.release, self._styles[connection].encoding):
            self._events.appendleft(wire.InputLine(connection, held))
        return bool(held)

    def _handle(self, now: float, event: wire.Event) -> None:
        match event:
            case wire.Begin():
                self._begin(now, event)
            case wire.Opened(connection):
                self._connections[connection] = _Connection(event)
                self._open(now, event)
            case wire.Negotiated(connection, negotiation) if connection in self._connections:
                self._connections[connection].opened.negotiation = negotiation
                gmcp.negotiated(self.game, now, connection, negotiation)
                self._restyle(connection)
            case wire.Gmcp():
                self._line(now, event, {})
            case wire.Fetch():
                self._pages.waiting.append(event)
            case wire.Notice(connection, text):
                self.game.batch.outbox.append((frozenset([connection]), Message(text, Kind.REFUSAL)))
            case wire.Closed(connection):
                self.game.close(now, connection)
                self._forget(connection)
            case wire.RestartFailure(reason):
                self.game.emit_event(now, RestartFailed(reason))
            case wire.Stop(restarting):
                self.game.emit_event(now, Stopping(restarting))
                self._results.last = True

    def _begin(self, now: float, begin: wire.Begin) -> None:
        self._connections = {r.opened.connection: _Connection(r.opened, r.note) for r in begin.connections}
        self._resume(now)
        self._timers_paused_until = 0.0
        if begin.setback:
            self.game.emit_event(now, RestartFailed(begin.setback))
        self.game.emit_event(now, Started())

    def _open(self, now: float, opened: wire.Opened) -> None:
        self.game.open(Session(opened.connection, opened.address, now))
        self._restyle(opened.connection)

    def _forget(self, connection: int) -> None:
        for by_connection in (self._connections, self._styles, self._parked):
            by_connection.pop(connection, None)

    def _resume(self, now: float) -> None:
        for key, connection in self._connections.items():
            if connection.note:
                session_state.unpack(self.game.state, key, connection.note)
                self.game.state.last_input[key] = now
                self._restyle(key)
            else:
                self._open(now, connection.opened)

    def _restyle(self, connection: int) -> None:
        if session := self.game.state.sessions.rows.get(connection):
            negotiation = self._connections[connection].opened.negotiation
            subscription = self.game.state.tables[Subscription].rows.get(connection)
            self._styles[connection] = style_of(negotiation, session.preferences, subscription)

    def _recover(self, now: float, error: sqlite3.Error) -> Batch:
        """Forget the batch that could not be saved, and tell the authors of its lines."""
        log.error("Could not save to %s: %s. That batch was undone.", self._config.folder.database, error)
        self.reload()
        self._timers_paused_until = now + _TIMER_PAUSE_AFTER_FAILURE
        self.game.batch.outbox.append((frozenset(self._results.done), Message(NOT_SAVED, Kind.REFUSAL)))
        return self.game.take_batch()

    def _publish(self, batch: Batch) -> None:
        results, state = self._results, self.game.state
        for key in {key for _, key in batch.rows(Keep.CONNECTION)}:
            if isinstance(key, int) and key in state.sessions.rows:
                self._restyle(key)
                results.notes[key] = self._connections[key].note = session_state.pack(state, key)
        results.players = state.presence.public_count
        results.writes = outbox.writes(batch.outbox, self._styles)
        for request in batch.requests:
            if isinstance(request, Disconnect):
                results.close.append(request.session)
            results.restart |= isinstance(request, Restart)
            results.shutdown |= isinstance(request, Shutdown)
