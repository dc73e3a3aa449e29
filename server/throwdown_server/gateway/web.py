"""A browser's connection. Its requests for pages go to the host, until it asks to become a WebSocket."""

from http import HTTPStatus
from typing import cast

import h11
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Protocol, ServerFactory, connectionDone
from twisted.python.failure import Failure
from wsproto import ConnectionType
from wsproto.events import AcceptConnection
from wsproto.handshake import H11Handshake
from wsproto.utilities import ProtocolError

from throwdown_server import http
from throwdown_server.gateway.connection import Connection
from throwdown_server.gateway.relay import Relay
from throwdown_server.gateway.sockets import Transport, tune
from throwdown_server.gateway.trust import Trust
from throwdown_server.gateway.websocket import WebSocketConnection
from throwdown_server.wire import Fetch, Negotiation

_LONGEST_HEAD = 16384
_IDLE_SECONDS = 60  # between whole requests, so that trickling bytes keeps nothing open


class WebFactory(ServerFactory):
    noisy = False

    def __init__(self, relay: Relay, trust: Trust, *, secure: bool) -> None:
        self.relay = relay
        self.trust = trust
        self.negotiation = Negotiation(web=True, secure=secure)

    def buildProtocol(self, addr: IAddress | None) -> "WebProtocol":
        assert isinstance(addr, IPv4Address | IPv6Address)
        return WebProtocol(self, addr.host)


class WebProtocol(Protocol):
    """Passes a socket's bytes to whichever connection has it now."""

    def __init__(self, factory: WebFactory, peer: str) -> None:
        self.connection: PageConnection | WebSocketConnection = PageConnection(factory, self, peer)

    def connectionMade(self) -> None:
        tune(self.transport)
        self.connection.open(cast(Transport, self.transport))

    def dataReceived(self, data: bytes) -> None:
        self.connection.feed(data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.connection.lost()


class PageConnection(Connection):
    __slots__ = ("_factory", "_idle", "_parser", "_peer", "_protocol")

    PLAYS = False

    def __init__(self, factory: WebFactory, protocol: WebProtocol, peer: str) -> None:
        super().__init__(factory.relay, "" if factory.trust.is_proxy(peer) else peer, factory.negotiation)
        self._factory, self._protocol, self._peer = factory, protocol, peer
        self._parser = h11.Connection(h11.SERVER, _LONGEST_HEAD)
        self._idle = self.relay.clock.callLater(_IDLE_SECONDS, self.release)

    def feed(self, data: bytes) -> None:
        try:
            while data and not self._ended:
                self._parser.receive_data(data)
                if not isinstance(request := self._parser.next_event(), h11.Request):
                    return
                data, _ = self._parser.trailing_data
                self._parser = h11.Connection(h11.SERVER, _LONGEST_HEAD)
                self._route(request)
        except (h11.ProtocolError, ProtocolError, UnicodeError):
            self._refuse(HTTPStatus.BAD_REQUEST, "That is not a request that this server understands.")

    def _route(self, request: h11.Request) -> None:
        headers = dict(request.headers)
        has_body = b"transfer-encoding" in headers or headers.get(b"content-length", b"0") != b"0"
        if has_body or request.method not in (b"GET", b"HEAD"):
            self._refuse(HTTPStatus.METHOD_NOT_ALLOWED, "Pages can only be read, with GET or HEAD.")
        elif headers.get(b"upgrade", b"").lower() != b"websocket":
            fields = {name.decode(): value.decode("latin-1") for name, value in headers.items()}
            fetch = Fetch(self.id, request.target.decode(), request.method.decode(), fields)
            self.receive(fetch, len(fetch.data))
            if self._idle.active():
                self._idle.reset(_IDLE_SECONDS)
            if request.http_version < b"1.1" or b"close" in headers.get(b"connection", b"").lower():
                self.end_input()
        elif self.running or self._queue:
            self._refuse(HTTPStatus.BAD_REQUEST, "Wait for the last page before asking for a socket.")
        elif self._factory.trust.allows_origin(headers):
            self._upgrade(request)
        else:
            self._refuse(
                HTTPStatus.FORBIDDEN, "Only this game's own pages, and [web] origins, may connect to it."
            )

    def _upgrade(self, request: h11.Request) -> None:
        handshake = H11Handshake(ConnectionType.SERVER)
        handshake.initiate_upgrade_connection(list(request.headers), request.target)
        transport, factory = self.transport, self._factory
        assert transport
        accepted = handshake.send(AcceptConnection())
        transport.unregisterProducer()
        self.lost()
        address = factory.trust.client_address(self._peer, request.headers)
        self._protocol.connection = WebSocketConnection(factory.relay, address, factory.negotiation)
        self._protocol.connection.open(transport, accepted)

    def _refuse(self, status: HTTPStatus, text: str) -> None:
        self.send(_last_response(status, text))
        self.release()

    def say(self, text: str) -> None:
        super().say(text)
        self.release()

    def plain(self, text: str) -> bytes:
        return _last_response(HTTPStatus.SERVICE_UNAVAILABLE, text)

    def orphan(self, *, crashed: bool) -> None:
        if crashed and self.running:
            self.say("The game restarted before it answered. Please reload the page.")
        super().orphan(crashed=crashed)

    def lost(self) -> None:
        if self._idle.active():
            self._idle.cancel()
        self.transport = None
        self.release()
        super().lost()


def _last_response(status: HTTPStatus, text: str) -> bytes:
    body = f"{text}\n".encode()
    headers = {"Content-Type": http.PLAIN_TEXT, "Allow": "GET, HEAD", "Connection": "close"}
    return http.head(status, len(body), headers) + body
