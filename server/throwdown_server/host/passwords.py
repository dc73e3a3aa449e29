"""Argon2, off the main thread. A turn that asks is rolled back, and run again when the answer is in."""

import unicodedata
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from throwdown.engine.refusal import Pending

T = TypeVar("T")

HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

Answers = dict[tuple[str, ...], Future[Any]]


def hash_password(password: str, hasher: PasswordHasher = HASHER) -> str:
    return hasher.hash(_composed(password))


def _verify(password_hash: str, password: str) -> bool:
    try:
        return HASHER.verify(password_hash, _composed(password))
    except (VerificationError, InvalidHashError):
        return False


def _composed(password: str) -> str:
    """One keyboard sends é as one character, and another as two."""
    return unicodedata.normalize("NFC", password)


class ThreadedPasswords:
    def __init__(self, executor: Executor, wake: Callable[[], None], hasher: PasswordHasher = HASHER) -> None:
        self._executor, self._wake, self.hasher = executor, wake, hasher
        self.answers: Answers = {}  # the host swaps in those of the line that it is running
        self.wanted = True  # false while that line is from a client that has hung up

    def hash(self, password: str) -> str:
        return self._ask((password,), lambda: hash_password(password, self.hasher))

    def verify(self, password_hash: str, password: str) -> bool:
        return self._ask((password_hash, password), lambda: _verify(password_hash, password))

    def _ask(self, question: tuple[str, ...], work: Callable[[], T]) -> T:
        if question not in self.answers:
            if not self.wanted:
                raise Pending
            self.answers[question] = self._executor.submit(work)
            self.answers[question].add_done_callback(lambda _: self._wake())
            raise Pending
        answer: T = self.answers[question].result()
        return answer
