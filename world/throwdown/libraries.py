"""Libraries that are slow to import, and that many runs of a game never need."""

from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module

# While the host runs a typed line, it sets one that imports on another thread.
importer: ContextVar[Callable[[str], object]] = ContextVar("importer", default=import_module)


def preload(module: str) -> None:
    """Call it before importing a slow library in a command. It may raise `Pending`."""
    importer.get()(module)
