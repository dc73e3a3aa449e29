"""One share of the host's time for each account, however many connections it has."""

import heapq
import time
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from throwdown.engine import DAY, Account, Character, Role, Session, Turn
from throwdown_server.gateway.admission import subscriber_network

T = TypeVar("T")

SHARE = 0.25  # of the host's time
BURST_SECONDS = 3  # of work at full speed, which is several times what a 2,000-line paste takes
_SLOW_SECONDS = 0.01  # an input that took longer marks its payer's next as likely to be slow too
_PAUSE_AFTER_SLOW = 0.003  # for the gateway to pass on the lines that came meanwhile
_SECONDS_BETWEEN_SWEEPS = 60


class Payer(NamedTuple):
    """Whom an input's work is counted against. Payers with the same `network` divide one share."""

    account: int | None  # none at the greeting
    network: str = ""


def payer_of(turn: Turn, session: Session) -> Payer:
    """Guests and first-day accounts are free to make, so they count by address."""
    character = turn.find(Character, session.character)
    if not (character and (account := turn.find(Account, character.account))):
        return Payer(None, subscriber_network(session.address))
    if character.role is Role.GUEST or (character.role is Role.PLAYER and turn.now - account.created < DAY):
        return Payer(account.id, subscriber_network(session.address))
    return Payer(account.id)


class Shares(Generic[T]):
    """Inputs that wait to run. Those whose last was quick go first, and whoever is past their burst waits.

    A payer has one input out at a time, from `take` until `release`.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._waiting: dict[Payer, deque[T]] = {}
        # Each payer with input waiting and none out is in one of these heaps.
        self._ready: list[tuple[float, int, Payer]] = []  # by priority
        self._delayed: list[tuple[float, int, Payer]] = []  # by when they may go on
        self._last_cost: dict[Payer, float] = {}
        self._order = count()
        self._paid_at: dict[str, dict[int | None, float]] = {}  # when a share will have covered past work
        self._next_sweep = 0.0

    def add(self, payer: Payer, item: T) -> None:
        if payer not in self._waiting:
            self._waiting[payer] = deque()
            self._line_up(payer)
        self._waiting[payer].append(item)

    def seconds_until_ready(self) -> float | None:
        now = self._clock()
        while self._delayed and self._delayed[0][0] <= now:
            self._make_ready(heapq.heappop(self._delayed)[2], now)
        if self._ready:
            return 0
        return self._delayed[0][0] - now if self._delayed else None

    def take(self, *, quick_only: bool = False) -> T | None:
        """Ask for `quick_only` when a slow input would hold up the answers to those already run."""
        if self.seconds_until_ready() != 0 or (quick_only and self._is_slow(self._ready[0][2])):
            return None
        return self._waiting[heapq.heappop(self._ready)[2]].popleft()

    def charge(self, payer: Payer, seconds: float) -> None:
        now, accounts = self._clock(), self._paid_at.setdefault(payer.network, {})
        start = max(accounts.pop(payer.account, now), now)
        sharers = 1 + sum(paid > now for paid in accounts.values()) if payer.network else 1
        accounts[payer.account] = start + seconds * sharers / SHARE
        self._last_cost[payer] = seconds
        if now >= self._next_sweep:
            self._sweep(now)

    def release(self, payer: Payer) -> None:
        if self._waiting[payer]:
            self._line_up(payer)
        else:
            del self._waiting[payer]

    def _line_up(self, payer: Payer) -> None:
        now, paid_at = self._clock(), self._paid_at.get(payer.network, {}).get(payer.account, 0)
        when = max(paid_at - BURST_SECONDS / SHARE, now + _PAUSE_AFTER_SLOW * self._is_slow(payer))
        if when > now:
            heapq.heappush(self._delayed, (when, next(self._order), payer))
        else:
            self._make_ready(payer, now)

    def _make_ready(self, payer: Payer, now: float) -> None:
        priority = now + self._last_cost.get(payer, 0) * len(self._waiting) / SHARE
        heapq.heappush(self._ready, (priority, next(self._order), payer))

    def _is_slow(self, payer: Payer) -> bool:
        return self._last_cost.get(payer, 0) > _SLOW_SECONDS

    def _sweep(self, now: float) -> None:
        self._next_sweep = now + _SECONDS_BETWEEN_SWEEPS
        self._last_cost = {payer: cost for payer, cost in self._last_cost.items() if payer in self._waiting}
        self._paid_at = {
            network: owing
            for network, accounts in self._paid_at.items()
            if (owing := {account: paid for account, paid in accounts.items() if paid > now})
        }
