"""Argon2, off the game's thread."""

import unicodedata
from collections.abc import Callable
from concurrent.futures import Executor

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from throwdown_server.host.background import BackgroundWork

HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def hash_password(password: str, hasher: PasswordHasher = HASHER) -> str:
    return hasher.hash(_composed(password))


def _verify(password_hash: str, password: str) -> bool:
    try:
        return HASHER.verify(password_hash, _composed(password))
    except (VerificationError, InvalidHashError):
        return False


def _composed(password: str) -> str:
    """A password in Unicode NFC, since one keyboard sends é as one character and another as two."""
    return unicodedata.normalize("NFC", password)


class ThreadedPasswords(BackgroundWork):
    def __init__(self, executor: Executor, wake: Callable[[], None], hasher: PasswordHasher = HASHER) -> None:
        super().__init__(executor, wake)
        self.hasher = hasher

    def hash(self, password: str) -> str:
        return self.ask((password,), lambda: hash_password(password, self.hasher))

    def verify(self, password_hash: str, password: str) -> bool:
        return self.ask((password_hash, password), lambda: _verify(password_hash, password))
