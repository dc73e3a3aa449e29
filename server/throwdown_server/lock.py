"""A game folder has one user at a time."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from throwdown.owner_files.problems import Problems
from throwdown_server.folder import GameFolder

_DYING_SECONDS, _ORPHAN_SECONDS, _SECONDS_BETWEEN = 0.5, 60, 0.02


@contextmanager
def claimed(folder: GameFolder) -> Iterator[int]:
    """Make the folder if it is missing, and lock it. Gives a descriptor for hosts to inherit.

    A host outlives a killed gateway until its work in hand is done, and the next user waits for that.
    """
    with ExitStack() as held:
        try:
            folder.make()
            held.callback(os.close, own := os.open(folder.path, os.O_RDONLY))
            if not _lock(own, _DYING_SECONDS):
                raise _in_use(folder, "a server is already running this game")
            inherited = held.enter_context(folder.orphan_lock.open("w")).fileno()
        except OSError as error:
            raise Problems(f"{folder.path} cannot be a game folder: {error.strerror}.") from error
        if not _lock(inherited, _ORPHAN_SECONDS):
            raise _in_use(folder, "a throwdown_server.host process has outlived its server")
        yield inherited


def is_served(folder: GameFolder) -> bool:
    """Whether a server, or another command, has the folder."""
    own = os.open(folder.path, os.O_RDONLY)
    try:
        return not _lock(own, _DYING_SECONDS)
    finally:
        os.close(own)


def _in_use(folder: GameFolder, why: str) -> Problems:
    return Problems(f"{folder.path} is in use: {why}. Stop that one first.")


def _lock(descriptor: int, seconds: float) -> bool:
    for _ in range(round(seconds / _SECONDS_BETWEEN)):
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_SECONDS_BETWEEN)
        else:
            return True
    return False
