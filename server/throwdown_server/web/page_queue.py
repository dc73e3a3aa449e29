"""Takes the gateway's requests for pages, and answers them from what is on disk."""

from collections import deque
from time import perf_counter

from throwdown.engine import Turn
from throwdown_server.gateway.admission import subscriber_network
from throwdown_server.wire import Fetch, Results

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
    def __init__(self) -> None:
        self.waiting = RequestsByAddress()

    def answer(self, turn: Turn, results: Results) -> None:
        """Call it after a commit, so that no page tells of a change that could still be lost."""
        from throwdown_server.web.site import respond  # Jinja2 and Markdown take 3 MB

        deadline = perf_counter() + _SECONDS
        while self.waiting and perf_counter() < deadline:
            fetch = self.waiting.pop()
            results.responses.append(respond(turn, fetch))
            results.done.append(fetch.connection)
