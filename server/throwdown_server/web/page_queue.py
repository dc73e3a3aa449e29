"""Takes the gateway's requests for pages, and answers them from what is on disk."""

from collections import deque
from concurrent.futures import Future
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING

from throwdown.engine.game import Game
from throwdown.libraries import preload
from throwdown_server.gateway.admission import subscriber_network
from throwdown_server.host.background import BackgroundWork
from throwdown_server.host.startup import GameConfig
from throwdown_server.wire import Fetch, Results

if TYPE_CHECKING:
    from throwdown_server.web.site import Site

_SECONDS = 0.004  # of pages in one batch, so that readers never hold up players for long


class RequestsByAddress:
    """A queue in which addresses take turns, however many connections one of them has."""

    def __init__(self) -> None:
        self._queues: dict[str, deque[Fetch]] = {}

    def __bool__(self) -> bool:
        return bool(self._queues)

    def append(self, fetch: Fetch) -> None:
        self._queues.setdefault(subscriber_network(fetch.address), deque()).append(fetch)

    def pop(self) -> Fetch:
        queue = self._queues.pop(network := next(iter(self._queues)))
        if len(queue) > 1:
            self._queues[network] = queue
        return queue.popleft()


class PageQueue:
    def __init__(self, config: GameConfig, uploads: BackgroundWork) -> None:
        self._config, self._uploads = config, uploads
        self.waiting = RequestsByAddress()

    @cached_property
    def site(self) -> "Site":
        return self._loading.result()

    @cached_property
    def _loading(self) -> "Future[Site]":
        """Jinja and Werkzeug take memory that many games never need, and more time than a turn has."""
        return self._uploads.start(self._load)

    def _load(self) -> "Site":
        from throwdown_server.web.drawing import compile_shared_templates
        from throwdown_server.web.site import Site

        preload("markdown_it")
        compile_shared_templates()
        return Site(self._config, self._uploads)

    def ready(self) -> bool:
        """Whether a request waits, and can be answered now."""
        return bool(self.waiting) and self._loading.done()

    def answer(self, game: Game, now: float, results: Results) -> None:
        """Call it after a commit, so that no page tells of a change that could still be lost."""
        deadline = perf_counter() + _SECONDS
        while self.waiting and perf_counter() < deadline:
            fetch = self.waiting.pop()
            results.responses.append(self.site.read(game, now, fetch))
            results.done.append(fetch.connection)
