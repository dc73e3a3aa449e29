"""Takes the gateway's requests for pages, and answers them from what is on disk."""

from collections import deque
from time import perf_counter

from throwdown.engine import Turn
from throwdown_server.wire import Fetch, Results

_SECONDS = 0.004  # of pages in one batch, so that readers never hold up players for long


class PageQueue:
    def __init__(self) -> None:
        self.waiting: deque[Fetch] = deque()

    def answer(self, turn: Turn, results: Results) -> None:
        """Call it after a commit, so that no page tells of a change that could still be lost."""
        from throwdown_server.web.site import respond  # Jinja2 and Markdown take 3 MB

        deadline = perf_counter() + _SECONDS
        while self.waiting and perf_counter() < deadline:
            fetch = self.waiting.popleft()
            results.writes.append(([fetch.connection], respond(turn, fetch)))
            results.done.append(fetch.connection)
