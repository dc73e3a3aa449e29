"""What players are told as the server stops."""

from throwdown.engine import Registry, Session, Turn
from throwdown.engine.events import Stopping


def _warn(turn: Turn, event: Stopping) -> None:
    if not event.restarting:
        for session in turn.all(Session):
            turn.tell("The game is shutting down. Everything is saved.", session=session.id)


def install(registry: Registry) -> None:
    registry.on(Stopping, _warn)
