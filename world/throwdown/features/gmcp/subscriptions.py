"""Sending a package to the connections that want it."""

from collections.abc import Iterable, Iterator

from throwdown.engine import Data, Subscription, Turn, covers


def subscribers(turn: Turn, package: str, sessions: Iterable[int]) -> Iterator[int]:
    for session in sessions:
        if (found := turn.find(Subscription, session)) and covers(found.modules, package):
            yield session


def push(turn: Turn, session: int, package: str, payload: object) -> None:
    turn.tell("", data=Data(package, payload), session=session)
