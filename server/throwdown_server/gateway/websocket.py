"""A web player's connection. A text message is a line, and a binary one is GMCP."""

from html import escape

import msgspec
from twisted.internet.task import LoopingCall
from wsproto.frame_protocol import CloseReason, FrameProtocol, Opcode, ParseFailed

from throwdown_server import http
from throwdown_server.gateway.connection import Connection
from throwdown_server.gateway.relay import Relay
from throwdown_server.gateway.sockets import Transport
from throwdown_server.wire import InputLine, Negotiation

# Proxies close a quiet socket after a minute, and a browser slows a background tab's own timers to that.
_PING_SECONDS = 25


class WebSocketConnection(Connection):
    __slots__ = ("_frames", "_message", "_pings", "_reason")

    def __init__(self, relay: Relay, address: str, negotiation: Negotiation) -> None:
        super().__init__(relay, address, negotiation)
        self._frames = FrameProtocol(client=False, extensions=[])
        self._message = bytearray()  # one that is unfinished, up to a byte past the limit
        self._reason = CloseReason.NORMAL_CLOSURE
        self._pings = LoopingCall(self._ping)

    def open(self, transport: Transport, handshake: bytes = b"") -> bool:
        self._pings.clock = self.relay.clock
        self._pings.start(_PING_SECONDS, now=False)
        return super().open(transport, handshake)

    def lost(self) -> None:
        if self._pings.running:
            self._pings.stop()
        super().lost()

    def _ping(self) -> None:
        if self._backlog is None:
            self.send(bytes(self._frames.ping()))

    def feed(self, data: bytes) -> None:
        if self._ended:
            return
        self._frames.receive_bytes(data)
        try:
            for frame in self._frames.received_frames():
                payload = frame.payload
                if isinstance(payload, tuple):
                    self.end_input()
                elif frame.opcode is Opcode.TEXT or frame.opcode is Opcode.BINARY:
                    self._take(payload, finished=frame.message_finished)
                elif frame.opcode is Opcode.PING and not isinstance(payload, str):
                    self.send(bytes(self._frames.pong(payload)))
        except ParseFailed as error:
            self._reason = error.code
            self.end_input()

    def _take(self, part: str | bytes | bytearray, *, finished: bool) -> None:
        limit, message = self.relay.limits.line_bytes, self._message
        message += (part.encode() if isinstance(part, str) else part)[: limit + 1 - len(message)]
        if not finished:
            return
        if len(message) > limit:
            self.refuse_long_line()
        elif isinstance(part, str):
            self.receive(InputLine(self.id, bytes(message)), len(message))
        else:
            self.receive_gmcp(bytes(message))
        message.clear()

    def plain(self, text: str) -> bytes:
        return http.text_frame(msgspec.json.encode([{"kind": "refusal", "html": escape(text)}]))

    def farewell(self) -> bytes:
        return bytes(self._frames.close(self._reason))
