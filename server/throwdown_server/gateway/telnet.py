"""A telnet client's connection."""

import re
import time
import zlib
from typing import cast

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IAddress, IHalfCloseableProtocol, IProtocol, ITransport
from twisted.internet.protocol import ServerFactory
from twisted.python.failure import Failure
from zope.interface import implementer

from throwdown_server.gateway.codec import Decoder, Subnegotiation, TelnetCommand
from throwdown_server.gateway.connection import Connection
from throwdown_server.gateway.options import MCCP2, OFFERS, Options
from throwdown_server.gateway.relay import Relay
from throwdown_server.gateway.sockets import Transport, tune
from throwdown_server.telnet import subnegotiation
from throwdown_server.wire import InputLine, Negotiation

# Any web page can make its visitor's browser post lines of its choosing to this port. Such a connection
# starts with a TLS handshake, or with a request line (perhaps too long to read) and then a Host header.
_FROM_A_BROWSER = re.compile(rb"\x16\x03|[A-Z]+ \S+ HTTP/\d\.\d$|Host: \S+$")
_LINES_CHECKED = 2


class TelnetFactory(ServerFactory):
    noisy = False

    def __init__(self, relay: Relay, name: str, *, secure: bool) -> None:
        self.relay = relay
        self.negotiation = Negotiation(secure=secure)
        self._name = name
        self._started = int(time.time())

    def buildProtocol(self, addr: IAddress | None) -> "TelnetConnection":  # type: ignore[override]
        assert isinstance(addr, IPv4Address | IPv6Address)
        return TelnetConnection(self, addr.host)

    def status(self) -> dict[str, str]:
        """What MUD listings ask for, by MSSP."""
        return {
            "NAME": self._name,
            "PLAYERS": str(self.relay.players),
            "UPTIME": str(self._started),
            "CODEBASE": "Throwdown",
            "FAMILY": "Custom",
            "ANSI": "1",
            "UTF-8": "1",
        }


@implementer(IProtocol, IHalfCloseableProtocol)
class TelnetConnection(Connection):
    __slots__ = ("_compressor", "_decoder", "_factory", "_may_compress", "_options", "_unchecked")

    def __init__(self, factory: TelnetFactory, address: str) -> None:
        super().__init__(factory.relay, address, factory.negotiation)
        self._factory = factory
        self._decoder = Decoder(factory.relay.limits.line_bytes)
        self._options = Options()
        self._unchecked = _LINES_CHECKED
        self._compressor: zlib._Compress | None = None
        self._may_compress = True

    def makeConnection(self, transport: ITransport) -> None:
        tune(transport)
        if self.open(cast(Transport, transport)):
            self.connectionMade()

    def connectionMade(self) -> None:
        self.send(OFFERS)

    def dataReceived(self, data: bytes) -> None:
        for token in self._decoder.feed(data):
            if type(token) is bytes:
                if self._unchecked and self._from_a_browser(token):
                    self.say("This port is for MUD clients. The game's web pages are on another.")
                    self.end_input()
                    self.hang_up()
                elif token == b"MSSP-REQUEST":
                    self._send_status()
                else:
                    self.receive(InputLine(self.id, token), len(token))
            elif type(token) is TelnetCommand:
                self._options.command(self, token)
            elif type(token) is Subnegotiation:
                self._options.subnegotiation(self, token)
            else:
                self.refuse_long_line()

    def _from_a_browser(self, line: bytes) -> bool:
        self._unchecked -= 1
        return bool(_FROM_A_BROWSER.match(line))

    def readConnectionLost(self) -> None:
        self.end_input()  # as after `echo WHO | nc`, which still waits for the answer

    def writeConnectionLost(self) -> None:
        pass

    def connectionLost(self, reason: Failure) -> None:
        self._compressor = None
        self.lost()

    def transmit(self, data: bytes) -> None:
        if compressor := self._compressor:
            data = compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH)
        super().transmit(data)

    def plain(self, text: str) -> bytes:
        return text.encode() + b"\r\n"

    def compress(self, on: bool) -> None:
        """The stream's start and end skip the backlog, which is compressed only as it leaves."""
        if on and self._may_compress:
            self._may_compress = False
            self.transmit(subnegotiation(MCCP2, b""))
            self._compressor = zlib.compressobj(level=3, wbits=12, memLevel=4)  # 30 KB, not the usual 262
        elif not on and (compressor := self._compressor):
            self._compressor = None
            self.transmit(compressor.flush())

    def status(self) -> dict[str, str]:
        return self._factory.status()

    def _send_status(self) -> None:
        pairs = "".join(f"{name}\t{value}\r\n" for name, value in self.status().items())
        self.say(f"\r\nMSSP-REPLY-START\r\n{pairs}MSSP-REPLY-END")
