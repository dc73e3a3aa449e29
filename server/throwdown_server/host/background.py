"""Slow work, off the game's thread. A turn that asks is rolled back, and run again when the answer is in."""

import sys
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from importlib import import_module
from typing import Any, TypeVar

from throwdown.engine.refusal import Pending

T = TypeVar("T")

Answers = dict[Hashable, Future[Any]]


class BackgroundWork:
    def __init__(self, executor: Executor, wake: Callable[[], None]) -> None:
        self._executor, self._wake = executor, wake
        self.answers: Answers = {}  # the host swaps in those of the line that it is running
        self.wanted = True  # false while that line is from a client that has hung up
        self._importing: set[str] = set()  # these are in `sys.modules` before they are whole

    def start(self, work: Callable[[], T]) -> Future[T]:
        future = self._executor.submit(work)
        future.add_done_callback(lambda _: self._wake())
        return future

    def import_module(self, module: str) -> None:
        if module not in sys.modules or module in self._importing:
            self._importing.add(module)
            self.ask(module, lambda: import_module(module))
            self._importing.discard(module)

    def ask(self, question: Hashable, work: Callable[[], T]) -> T:
        if question not in self.answers:
            if not self.wanted:
                raise Pending
            self.answers[question] = self.start(work)
            raise Pending
        answer: T = self.answers[question].result()
        return answer
