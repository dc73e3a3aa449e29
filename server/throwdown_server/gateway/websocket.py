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
        self._message = bytearray()  # an unfinished message, up to a byte past the limit
        self._reason = CloseReason.NORMAL_CLOSURE
        self._pings = LoopingCall(self.ping)
        self._pings.clock = relay.clock

    def attach(self, transport: Transport, handshake: bytes) -> None:
        self._pings.start(_PING_SECONDS, now=False)
        super().attach(transport, handshake)

    def detach(self) -> None:
        if self._pings.running:
            self._pings.stop()
        self._frames = FrameProtocol(client=False, extensions=[])
        self._message.clear()
        super().detach()

    def ping(self) -> None:
        if self._backlog is None:
            self.send_unnumbered(bytes(self._frames.ping()))

    def send_unnumbered(self, data: bytes) -> None:
        """For what belongs to the socket, and is no message from the game."""
        super().send(data)

    def feed(self, data: bytes) -> None:
        if self._ended:
            return
        frames = self._frames
        frames.receive_bytes(data)
        try:
            for frame in frames.received_frames():
                payload = frame.payload
                if frames is not self._frames:  # that socket has been detached
                    break
                if isinstance(payload, tuple):
                    self.client_closed(payload[0])
                elif frame.opcode is Opcode.TEXT or frame.opcode is Opcode.BINARY:
                    self._take(payload, finished=frame.message_finished)
                elif frame.opcode is Opcode.PING and not isinstance(payload, str):
                    self.send_unnumbered(bytes(frames.pong(payload)))
        except ParseFailed as error:
            self.protocol_broken(error.code)

    def client_closed(self, code: int) -> None:
        self.end_input()

    def protocol_broken(self, code: CloseReason) -> None:
        self._reason = code
        self.end_input()

    def _take(self, part: str | bytes | bytearray, *, finished: bool) -> None:
        limit, message = self.relay.limits.line_bytes, self._message
        message += (part.encode() if isinstance(part, str) else part)[: limit + 1 - len(message)]
        if finished:
            self.take_message(bytes(message), line=isinstance(part, str))
            message.clear()

    def take_message(self, data: bytes, *, line: bool) -> None:
        if len(data) > self.relay.limits.line_bytes:
            self.refuse_long_line()
        elif line:
            self.receive(InputLine(self.id, data), len(data))
        else:
            self.receive_gmcp(data)

    def plain(self, text: str) -> bytes:
        return http.text_frame(msgspec.json.encode([{"kind": "refusal", "html": escape(text)}]))

    def farewell(self) -> bytes:
        return bytes(self._frames.close(self._reason))
