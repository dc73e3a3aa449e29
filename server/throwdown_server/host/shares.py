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
    """Inputs that wait to run. Whoever has used least goes first, and whoever is past their burst waits.

    A payer has one input out at a time, from `take` until `release`.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._waiting: dict[Payer, deque[T]] = {}
        self._next: list[tuple[float, int, Payer]] = []  # a heap of those with input waiting and none out
        self._order = count()
        self._paid_at: dict[str, dict[int | None, float]] = {}  # when a share will have covered past work
        self._next_sweep = 0.0

    def add(self, payer: Payer, item: T) -> None:
        if payer not in self._waiting:
            self._waiting[payer] = deque()
            self._line_up(payer)
        self._waiting[payer].append(item)

    def seconds_until_ready(self) -> float | None:
        return max(self._next[0][0] - BURST_SECONDS / SHARE - self._clock(), 0) if self._next else None

    def take(self) -> T | None:
        if self.seconds_until_ready() == 0:
            return self._waiting[heapq.heappop(self._next)[2]].popleft()
        return None

    def charge(self, payer: Payer, seconds: float) -> None:
        now, accounts = self._clock(), self._paid_at.setdefault(payer.network, {})
        start = max(accounts.pop(payer.account, now), now)
        sharers = 1 + sum(paid > now for paid in accounts.values()) if payer.network else 1
        accounts[payer.account] = start + seconds * sharers / SHARE
        if now >= self._next_sweep:
            self._sweep(now)

    def release(self, payer: Payer) -> None:
        if self._waiting[payer]:
            self._line_up(payer)
        else:
            del self._waiting[payer]

    def _line_up(self, payer: Payer) -> None:
        paid_at = self._paid_at.get(payer.network, {}).get(payer.account, 0)
        heapq.heappush(self._next, (max(paid_at, self._clock()), next(self._order), payer))

    def _sweep(self, now: float) -> None:
        self._next_sweep = now + _SECONDS_BETWEEN_SWEEPS
        self._paid_at = {
            network: owing
            for network, accounts in self._paid_at.items()
            if (owing := {account: paid for account, paid in accounts.items() if paid > now})
        }
