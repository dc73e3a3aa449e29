"""Runs the gateway's events as turns, commits each batch, and only then says what happened."""

import logging
import math
import sqlite3
from collections.abc import Callable, Iterable
from time import perf_counter

import attrs

from throwdown.chance import Roller
from throwdown.engine import (
    Character,
    Disconnect,
    Keep,
    Kind,
    Message,
    Refused,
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
from throwdown.engine.services import WriteLog
from throwdown.features.operations import WORK_UNSAVED, DiskTrouble, rehearse_restart
from throwdown.libraries import importer
from throwdown_server import wire
from throwdown_server.host import gmcp, outbox, search, session_state, undecodable
from throwdown_server.host.background import BackgroundWork
from throwdown_server.host.passwords import ThreadedPasswords
from throwdown_server.host.shares import Payer, Shares, payer_of
from throwdown_server.host.startup import GameConfig, create_or_check, open_game
from throwdown_server.host.style import Style, client_kind, style_of
from throwdown_server.host.work_queue import Announcement, PlayerInput, Work, WorkQueue
from throwdown_server.web.page_queue import PageQueue

log = logging.getLogger("throwdown")

BATCH_SECONDS = 0.008
_TIMER_PAUSE_AFTER_FAILURE = 5.0
_SECONDS_BETWEEN_COMPLAINTS = 60
NOT_SAVED = "The game could not save to its disk, so your last line did nothing. Please tell staff."


@attrs.define
class _Progress:
    """What the host has run in this batch. It is forgotten with the batch, if that is undone."""

    work: list[Work] = attrs.Factory(list)
    done: list[int] = attrs.Factory(list)
    closed: list[int] = attrs.Factory(list)
    responses: list[wire.Response] = attrs.Factory(list)  # to forms
    fired_timers: bool = False
    stopped: bool = False
    declined: bool = False


class Host:
    def __init__(
        self,
        config: GameConfig,
        clock: Callable[[], float],
        dice: Roller,
        passwords: ThreadedPasswords,
        uploads: BackgroundWork,
        shares: Shares[PlayerInput] | None = None,
    ) -> None:
        self._config, self._clock, self._dice, self._passwords = config, clock, dice, passwords
        self.game, self.store = open_game(config, dice, passwords)
        self._console = create_or_check(config, self.game, self.store, passwords, clock())
        self._connections: dict[int, wire.Opened] = {}
        self._styles: dict[int, Style] = {}
        self._hung_up: set[int] = set()
        self._queue = WorkQueue(shares, self._payer)
        self._pages = PageQueue(config, uploads)
        self._uploads = uploads
        self._progress = _Progress()
        self._timers_paused_until = math.inf  # until `Begin`, or an overdue beat would reach nobody
        self._next_complaint = -math.inf
        self._indexing = search.Pacing()
        self._save_without_undoing()

    def receive(self, events: Iterable[wire.Event]) -> None:
        for event in events:
            if (
                type(event) is wire.InputLine
                or type(event) is wire.Gmcp
                or (type(event) is wire.Fetch and event.method == "POST")
            ):
                self._queue.add(PlayerInput(event))
            elif type(event) is wire.Fetch:
                self._pages.waiting.append(event)
            elif type(event) is wire.HungUp:
                self._hung_up.add(event.connection)
            else:
                self._queue.add(event)

    def announce(self, event: object) -> None:
        self._queue.add(Announcement(event))

    def follow_clock(self, seconds: float) -> None:
        self.game.follow_clock(self._clock(), seconds)
        self._save_without_undoing()

    def seconds_until_work(self) -> float | None:
        if self._pages.ready() or (queued := self._queue.seconds_until_ready()) == 0:
            return 0
        timer = self.game.state.schedule.first()
        due = max(min(timer.due if timer else math.inf, self._indexing.due), self._timers_paused_until)
        return queued if due == math.inf else min(max(due - self._clock(), 0), queued or math.inf)

    def step(self, send: Callable[[wire.Reply], None] = lambda _: None) -> wire.Results:
        """Run one batch: pages, due timers, then lines, for a few milliseconds each."""
        now, pages = self._clock(), wire.Results(console=self._console)
        self._console, self._progress = "", _Progress()
        if self._pages.ready():  # first, so that no page tells of a change that could still be lost
            self._pages.answer(self.game, now, pages)
        self._run_timers(now)
        self._run_queue(now)
        batch, held = self.game.take_batch(), list[wire.Results]()

        def hold(number: int) -> None:
            held.append(self._results(batch, pages))
            send(wire.Held(number, held[0]))

        try:
            self._index(now, busy=bool(self._progress.work or batch.outbox))
            self.store.commit(batch.rows(Keep.DISK), hold)
        except sqlite3.Error as error:
            held.clear()
            batch = self._recover(now, batch, error)
        results = held[0] if held else self._results(batch, pages)
        self._end_batch(batch)
        send(wire.Saved() if held else results)
        return results

    def reload(self) -> None:
        """Go back to the last commit. What lives only in memory, the world data included, carries over."""
        before = self.game.state
        self.store.close()
        self.game, self.store = open_game(self._config, self._dice, self._passwords)
        for record, table in before.tables.items():
            for key, row in table.rows.items() if table.keep is Keep.MEMORY else ():
                self.game.state.tables[record].put(key, row)
        for key in self._connections:
            session_state.unpack(self.game.state, key, session_state.pack(before, key))
        self.game.state.last_input.update(before.last_input)

    # Running

    def _run_timers(self, now: float) -> None:
        deadline, schedule = perf_counter() + BATCH_SECONDS, self.game.state.schedule
        while now >= self._timers_paused_until and (timer := schedule.first()) and timer.due <= now:
            self._progress.fired_timers = True
            self.game.fire(now, timer)
            if perf_counter() > deadline:
                break

    def _run_queue(self, now: float) -> None:
        """What is tried again after a failed commit gets a batch to itself, so that it alone can fail."""
        deadline, progress, alone = perf_counter() + BATCH_SECONDS, self._progress, self._queue.retrying
        while (work := self._queue.take()) is not None:
            if type(work) is PlayerInput:
                self._input(now, work)
            else:
                progress.work.append(work)
                self._handle(now, work)
            if alone or progress.stopped or perf_counter() > deadline:
                break
        self._queue.end_turns()

    def _index(self, now: float, *, busy: bool) -> None:
        """Give the search index a slice of time, in a batch that nobody is waiting for."""
        histories = self.store.histories
        if not busy and now >= max(self._indexing.due, self._timers_paused_until):
            histories.catch_up()
        self._indexing.note(now, busy=busy, behind=histories.unindexed > 0)

    def _payer(self, event: wire.Input) -> Payer | None:
        turn = Turn(self.game.state, self._clock())
        if isinstance(event, wire.Fetch):
            sender = self._pages.site.character_of(turn, event)
            return payer_of(turn, Session(event.connection, event.address, turn.now, sender))
        session = self.game.state.sessions.rows.get(event.connection)
        return payer_of(turn, session) if session else None

    def _input(self, now: float, line: PlayerInput) -> None:
        connection = line.event.connection
        if isinstance(line.event, wire.Fetch):
            self._passwords.answers, self._passwords.wanted = line.answers, True
            self._uploads.answers = line.answers
            try:
                self._progress.responses.append(self._pages.site.submit(self.game, now, line.event))
            except Pending:
                self._queue.wait_for_hash(line)
                return
        elif session := self.game.state.sessions.rows.get(connection):
            self._passwords.answers = line.answers
            self._passwords.wanted = session.character is not None or connection not in self._hung_up
            self._uploads.answers = line.answers
            usual_importer = importer.set(self._uploads.import_module)
            try:
                self._run_input(now, session, line.event)
            except Pending:
                if self._passwords.wanted:
                    self._queue.wait_for_hash(line)
                    return
            finally:
                importer.reset(usual_importer)
            if held := self._release_held_line(now, connection):
                self._queue.add(PlayerInput(wire.InputLine(connection, held)))
                return  # the connection's input is done once that has run
        self._progress.work.append(line)
        self._progress.done.append(connection)

    def _run_input(self, now: float, session: Session, event: wire.InputLine | wire.Gmcp) -> None:
        if isinstance(event, wire.Gmcp):
            gmcp.receive(self.game, now, session.id, event.data)
            return
        style = self._styles[session.id]
        try:
            # A line held back from a paste would leave a hole in it, and later run as a command.
            text = style.decode(event.data, "replace" if session.capture else "strict")
        except UnicodeDecodeError:
            self.game.run(now, session.id, lambda turn: undecodable.hold(turn, event.data, style.encoding))
        else:
            self.game.line(now, session.id, text)

    def _release_held_line(self, now: float, connection: int) -> bytes | None:
        """A line that was not valid in the connection's encoding, if it is now."""
        if connection not in self.game.state.tables[undecodable.HeldLines].rows:
            return None
        self._restyle(connection)
        turn = self.game.turn(now, connection)
        held: bytes | None = self.game.transact(turn, undecodable.release, self._styles[connection].encoding)
        return held

    def _handle(self, now: float, event: Work) -> None:
        match event:
            case wire.Begin():
                self._begin(now, event)
            case wire.Opened():
                self._open(now, event)
            case wire.Negotiated(connection, negotiation) if connection in self.game.state.sessions.rows:
                self._negotiated(now, connection, negotiation)
            case wire.Notice(connection, text):
                self.game.batch.outbox.append((frozenset([connection]), Message(text, Kind.REFUSAL)))
            case wire.Closed(connection):
                self.game.close(now, connection)
                self._progress.closed.append(connection)
            case wire.Printed():
                self._config.folder.unseen_password.unlink(missing_ok=True)
            case wire.RestartFailure(reason):
                self.game.emit_event(now, RestartFailed(reason))
            case wire.Stop(restarting):
                self._stop(now, restarting=restarting)
            case Announcement(announced):
                self.game.emit_event(now, announced)

    def _begin(self, now: float, begin: wire.Begin) -> None:
        for resumed in begin.connections:
            key = resumed.opened.connection
            if resumed.note:
                self._connections[key] = resumed.opened
                session_state.unpack(self.game.state, key, resumed.note)
                self.game.state.last_input[key] = now
                self._restyle(key)
            else:
                self._open(now, resumed.opened)
        self._timers_paused_until = 0.0
        if begin.setback:
            self.game.emit_event(now, RestartFailed(begin.setback))
        self.game.emit_event(now, Started())

    def _stop(self, now: float, *, restarting: bool) -> None:
        if restarting and (objection := self._objection_to_restart(now)):
            self.game.emit_event(now, RestartFailed(objection))
            self._progress.declined = True
        else:
            self.game.emit_event(now, Stopping(restarting))
            self._progress.stopped = True

    def _objection_to_restart(self, now: float) -> str:
        """Asked at the last moment, so that no fight can begin between the answer and the restart."""
        turn = Turn(self.game.state, now)
        try:
            rehearse_restart(turn)
        except Refused as refusal:
            return str(refusal)
        except Exception:  # a restart may be what mends the fault
            log.exception("The world files could not be checked before the restart.")
        finally:
            self.game.undo(turn)
        return ""

    def _open(self, now: float, opened: wire.Opened) -> None:
        self._connections[opened.connection] = opened
        self.game.open(
            Session(opened.connection, opened.address, now, client=client_kind(opened.negotiation))
        )
        self._restyle(opened.connection)
        if opened.negotiation.cookie:
            self._pages.site.recognise_socket(self.game, now, opened)

    def _negotiated(self, now: float, connection: int, negotiation: wire.Negotiation) -> None:
        self._connections[connection].negotiation = negotiation
        if self.game.state.sessions.rows[connection].client != (client := client_kind(negotiation)):
            self.game.run(now, connection, lambda turn: turn.change(turn.session, client=client))
        gmcp.negotiated(self.game, now, connection, negotiation)
        self._restyle(connection)

    def _restyle(self, connection: int) -> None:
        if session := self.game.state.sessions.rows.get(connection):
            negotiation = self._connections[connection].negotiation
            subscription = self.game.state.tables[Subscription].rows.get(connection)
            self._styles[connection] = style_of(
                negotiation, session.preferences, subscription, session.chosen_encoding
            )

    # When the disk will not save

    def _save_without_undoing(self) -> None:
        rows = self.game.take_batch().rows(Keep.DISK)
        try:
            self.store.commit(rows)
        except sqlite3.Error as error:
            self._roll_back(self._clock(), error)
            self.store.overdue.update(rows)

    def _roll_back(self, now: float, error: sqlite3.Error) -> None:
        self.store.roll_back()
        state = self.game.state
        state.services = attrs.evolve(state.services, histories=self.store.histories)
        self._timers_paused_until = max(self._timers_paused_until, now + _TIMER_PAUSE_AFTER_FAILURE)
        if now >= self._next_complaint:
            self._next_complaint = now + _SECONDS_BETWEEN_COMPLAINTS
            log.error("Could not save to %s: %s. That batch was undone.", self._config.folder.database, error)
            self.announce(DiskTrouble(f"The game cannot save ({error}). Changes are refused until it can."))

    def _recover(self, now: float, batch: Batch, error: sqlite3.Error) -> Batch:
        """Undo a batch that could not be saved, and return what is left to tell."""
        self._roll_back(now, error)
        work, done = self._progress.work, self._progress.done
        alone = len(work) == 1 and not self._progress.fired_timers
        if alone and self._works_unsaved(work[0], batch):
            batch.undo(Keep.DISK)
            return batch
        restyled = self._changed_connections(batch)
        batch.undo(*Keep)
        for connection in restyled:
            self._restyle(connection)
        self._progress = _Progress(done=done if alone else [])
        if not alone:
            self._queue.retry(work)
            return Batch()
        if isinstance(work[0], PlayerInput) and isinstance(form := work[0].event, wire.Fetch):
            self._progress.responses.append(self._pages.site.not_saved(self.game, now, form))
            return Batch()
        return Batch(outbox=[(frozenset(done), Message(NOT_SAVED, Kind.REFUSAL))])

    def _works_unsaved(self, work: Work, batch: Batch) -> bool:
        """Whether what it does to connections may stand, without what it would have saved."""
        if not isinstance(work, PlayerInput):
            return True
        state = self.game.state
        if any(table.record is Character and old is None for (table, _), old in batch.changed.items()):
            return False  # a guest would be logged in as nobody
        if batch.last_command:
            return batch.last_command.name in WORK_UNSAVED
        before = batch.changed.get((state.sessions, work.event.connection))
        return isinstance(work.event, wire.Gmcp) and isinstance(before, Session) and before.character is None

    # Telling the gateway

    def _changed_connections(self, batch: Batch) -> set[int]:
        return {key for _, key in batch.rows(Keep.CONNECTION) if isinstance(key, int)}

    def _results(self, batch: Batch, pages: wire.Results) -> wire.Results:
        state, progress = self.game.state, self._progress
        results = wire.Results(
            done=pages.done + progress.done,
            last=progress.stopped,
            declined=progress.declined,
            players=state.presence.public_count,
            console=pages.console,
            responses=pages.responses + progress.responses,
            addressed=outbox.addressed(batch.outbox),
        )
        for key in self._changed_connections(batch) & state.sessions.rows.keys() if batch.changed else ():
            self._restyle(key)
            results.notes[key] = session_state.pack(state, key)
        results.writes = pages.writes + outbox.writes(batch.outbox, self._styles)
        for request in batch.requests:
            if isinstance(request, Disconnect):
                results.close.append(request.session)
            results.restart |= isinstance(request, Restart)
            results.shutdown |= isinstance(request, Shutdown)
        return results

    def _end_batch(self, batch: Batch) -> None:
        self._queue.end_batch()
        for connection in self._progress.closed:
            self._connections.pop(connection, None)
            self._styles.pop(connection, None)
            self._hung_up.discard(connection)
        for request in batch.requests:
            if isinstance(request, WriteLog):
                log.info("%s", request.text)
