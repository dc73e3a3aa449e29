"""Slow work, off the game's thread. A turn that asks is rolled back, and run again when the answer is in."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

from throwdown.engine.refusal import Pending

T = TypeVar("T")

Answers = dict[Hashable, Future[Any]]


class BackgroundWork:
    def __init__(self, executor: Executor, wake: Callable[[], None]) -> None:
        self._executor, self._wake = executor, wake
        self.answers: Answers = {}  # the host swaps in those of the line that it is running
        self.wanted = True  # false while that line is from a client that has hung up

    def ask(self, question: Hashable, work: Callable[[], T]) -> T:
        if question not in self.answers:
            if not self.wanted:
                raise Pending
            self.answers[question] = self._executor.submit(work)
            self.answers[question].add_done_callback(lambda _: self._wake())
            raise Pending
        answer: T = self.answers[question].result()
        return answer
