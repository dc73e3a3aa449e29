"""What the game needs from outside. The host provides it, and tests provide a clock and dice of their own."""

from collections.abc import Callable
from typing import Protocol

import attrs

from throwdown.engine.history import Histories
from throwdown.owner_files.world import WorldFiles


class Dice(Protocol):
    def randint(self, low: int, high: int, /) -> int: ...


class Passwords(Protocol):
    """Both raise `Pending` the first time that a line asks, so ask before doing much else."""

    def hash(self, password: str) -> str: ...

    def verify(self, password_hash: str, password: str) -> bool: ...


class TurnHistories(Histories, Protocol):
    def keep_turn(self) -> None: ...

    def undo_turn(self) -> None: ...


@attrs.frozen
class Services:
    dice: Dice
    passwords: Passwords
    histories: TurnHistories
    read_world: Callable[[], WorldFiles]


class Request:
    """Something for the host to do once the turn is on disk."""


@attrs.frozen
class Disconnect(Request):
    session: int


class Restart(Request):
    pass


class Shutdown(Request):
    pass
