"""The host's end of the wire: its standard input and output."""

import os
import select

from throwdown_server import wire


class GatewayPipe:
    """Raises `ConnectionError` once the gateway is gone."""

    def __init__(self) -> None:
        self._frames = wire.event_frames()
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # a plugin's print goes to the log
        self._woken, self._waker = os.pipe()

    def wake(self) -> None:
        os.write(self._waker, b".")

    def receive(self, timeout: float | None) -> list[list[wire.Event]]:
        readable, _, _ = select.select([0, self._woken], [], [], timeout)
        if self._woken in readable:
            os.read(self._woken, 4096)
        if 0 not in readable:
            return []
        if not (data := os.read(0, 1 << 18)):
            raise BrokenPipeError
        return self._frames.feed(data)

    def wait(self) -> list[wire.Event]:
        while not (received := self.receive(None)):
            pass
        return [event for events in received for event in events]

    def send(self, reply: wire.Reply) -> None:
        self._output.write(wire.frame(reply))
        self._output.flush()
