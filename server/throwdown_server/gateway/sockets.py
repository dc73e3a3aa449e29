"""Twisted's transports, tuned for many small writes."""

import socket
from typing import Protocol

from twisted.internet import tcp

# Seconds of silence before a probe, seconds between probes, and probes: a dead link is found in 7 minutes.
_KEEPALIVE = {socket.TCP_KEEPIDLE: 300, socket.TCP_KEEPINTVL: 30, socket.TCP_KEEPCNT: 4}
# Left to itself, the kernel takes megabytes for a stalled client, in spurts that look like reading.
_UNSENT_BYTES = {socket.TCP_NOTSENT_LOWAT: 131072}
# The most that is read at once, so that one client's flood is a short turn of the reactor.
_READ_BYTES = 16384


class Transport(Protocol):
    """What a TCP connection offers, with or without TLS over it."""

    def write(self, data: bytes) -> None: ...
    def loseConnection(self) -> None: ...
    def abortConnection(self) -> None: ...
    def pauseProducing(self) -> None: ...
    def resumeProducing(self) -> None: ...
    def registerProducer(self, producer: object, streaming: bool) -> None: ...
    def unregisterProducer(self) -> None: ...


def tune(transport: object) -> None:
    """Set up the TCP connection at the bottom of `transport`."""
    while not isinstance(transport, tcp.Connection):
        transport = getattr(transport, "transport")  # noqa: B009 - any wrapper has one
    transport.bufferSize = _READ_BYTES
    transport.setTcpNoDelay(True)
    transport.setTcpKeepAlive(True)
    for option, value in (_KEEPALIVE | _UNSENT_BYTES).items():
        transport.getHandle().setsockopt(socket.IPPROTO_TCP, option, value)


def write_now(transport: tcp.Connection, data: bytes) -> None:
    """Like `write`, which always buffers: that costs two system calls and a turn of the reactor."""
    if not (transport._tempDataLen or transport.dataBuffer):
        try:
            sent = transport.socket.send(data)
        except OSError:
            sent = 0  # full or broken: Twisted finds out which
        if sent == len(data):
            return
        data = data[sent:]
    transport.write(data)
