"""A game folder has one user at a time."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from throwdown.problems import Problems
from throwdown_server.folder import GameFolder

# A host whose gateway was killed holds the lock for a moment more.
_TRIES, _SECONDS_BETWEEN = 75, 0.02


def claim(folder: GameFolder) -> int:
    """Make the folder if it is missing, and lock it until the file descriptor returned is closed."""
    try:
        folder.make()
        lock = os.open(folder.path, os.O_RDONLY)
    except OSError as error:
        raise Problems(f"{folder.path} cannot be a game folder: {error.strerror}.") from error
    for _ in range(_TRIES):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_SECONDS_BETWEEN)
        else:
            return lock
    os.close(lock)
    raise Problems(f"{folder.path} is in use: a server is already running this game. Stop that one first.")


@contextmanager
def claimed(folder: GameFolder) -> Iterator[None]:
    lock = claim(folder)
    try:
        yield
    finally:
        os.close(lock)
