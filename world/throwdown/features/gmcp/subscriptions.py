"""Which packages of data each connection wants. A plain telnet player has no record here."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import attrs

from throwdown.engine import Data, Turn

USUAL_MODULES = ("char", "comm.channel", "room", "throwdown.conflict")
_ANSWERS = ("core", "char.login.result", "throwdown.error")  # a client that asks a thing hears the answer


@attrs.frozen
class Subscription:
    id: int  # its session's
    modules: tuple[str, ...]  # in lower case, without their versions


@lru_cache(maxsize=256)
def covers(modules: tuple[str, ...], package: str) -> bool:
    """`char` covers `Char.Vitals`."""
    return f"{package.lower()}.".startswith(tuple(f"{module}." for module in (*modules, *_ANSWERS)))


def subscribers(turn: Turn, package: str, sessions: Iterable[int]) -> Iterator[int]:
    for session in sessions:
        if (found := turn.find(Subscription, session)) and covers(found.modules, package):
            yield session


def push(turn: Turn, session: int, package: str, payload: object) -> None:
    turn.tell("", data=Data(package, payload), session=session)
