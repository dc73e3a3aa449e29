"""Agrees telnet options with a client, and learns what it can show. No I/O, and it never waits."""

import re
from typing import Protocol

from msgspec.structs import replace

from throwdown_server.gateway.codec import (
    ARE_YOU_THERE,
    DO,
    DONT,
    IAC,
    WILL,
    WONT,
    Subnegotiation,
    TelnetCommand,
)
from throwdown_server.telnet import GMCP, subnegotiation
from throwdown_server.wire import Negotiation

TIMING_MARK, TTYPE, NAWS, CHARSET, MSSP, MCCP2 = 6, 24, 31, 42, 70, 86

_IS, _SEND = b"\0", b"\1"
_REQUEST, _ACCEPTED, _REJECTED = b"\1", b"\2", b"\3"
_CHARSETS = {b"UTF-8": "utf-8", b"WINDOWS-1252": "cp1252", b"ISO-8859-1": "iso8859-1", b"US-ASCII": "ascii"}
_MTTS = re.compile(r"MTTS (\d{1,9})")
_TERMINAL_QUESTIONS = 3
# Far more negotiation than any client needs. One that acknowledges every answer would never stop.
_MOST_ANSWERS = 100


def _command(verb: int, option: int) -> bytes:
    return bytes((IAC, verb, option))


# An option on one side is named by the command with which we agree to it.
# No SGA: it would put `telnet` in character mode.
_OFFERED = (
    *(_command(DO, option) for option in (TTYPE, NAWS)),
    *(_command(WILL, option) for option in (CHARSET, GMCP, MSSP, MCCP2)),
)
OFFERS = b"".join(_OFFERED)
_BITS = {agreement: 1 << n for n, agreement in enumerate((*_OFFERED, _command(DO, CHARSET)))}


class Peer(Protocol):
    negotiation: Negotiation

    def send(self, data: bytes) -> None: ...
    def negotiated(self, negotiation: Negotiation) -> None: ...
    def receive_gmcp(self, data: bytes) -> None: ...
    def compress(self, on: bool) -> None: ...
    def status(self) -> dict[str, str]: ...


class Options:
    """The state of one connection's options, from the moment that `OFFERS` was sent."""

    __slots__ = ("_answers", "_asked_charset", "_enabled", "_terminals", "_unanswered")

    def __init__(self) -> None:
        self._unanswered = sum(_BITS[offer] for offer in _OFFERED)
        self._enabled = 0
        self._answers = 0
        self._asked_charset = False
        self._terminals = 0

    def command(self, peer: Peer, command: TelnetCommand) -> None:
        option, wanted = command.option, command.verb in (DO, WILL)
        yes, no = (WILL, WONT) if command.verb in (DO, DONT) else (DO, DONT)
        if command.verb == ARE_YOU_THERE:
            self._answer(peer, b"[Yes]\r\n")
        elif command.verb == DO and option == TIMING_MARK:
            peer.send(_command(WILL, option))  # after Ctrl-C, `telnet` shows nothing until it gets this
        elif bit := _BITS.get(_command(yes, option)):
            offered = self._unanswered & bit
            self._unanswered &= ~bit
            if wanted != bool(self._enabled & bit):
                self._enabled ^= bit
                if not offered:
                    self._answer(peer, _command(yes if wanted else no, option))
                self._switched(peer, yes, option, wanted)
        elif wanted:
            self._answer(peer, _command(no, option))

    def subnegotiation(self, peer: Peer, message: Subnegotiation) -> None:
        option, data = message.option, message.data
        if option == GMCP and peer.negotiation.gmcp:
            peer.receive_gmcp(data)
        elif option == NAWS and len(data) == 4:
            peer.negotiated(replace(peer.negotiation, width=int.from_bytes(data[:2])))
        elif option == TTYPE and data.startswith(_IS):
            self._terminal(peer, re.sub(rb"[^ -~]", b"", data[1:65]).decode())
        elif option == CHARSET:
            self._charset(peer, data[:1], data[1:].upper())

    def _answer(self, peer: Peer, data: bytes) -> None:
        if self._answers < _MOST_ANSWERS:
            self._answers += 1
            peer.send(data)

    def _switched(self, peer: Peer, side: int, option: int, on: bool) -> None:
        if option == GMCP:
            peer.negotiated(replace(peer.negotiation, gmcp=on))
        elif option == MCCP2:
            peer.compress(on)
        elif on and option == TTYPE:
            self._answer(peer, subnegotiation(TTYPE, _SEND))
        elif on and option == MSSP:
            pairs = "".join(f"\1{name}\2{value}" for name, value in peer.status().items())
            self._answer(peer, subnegotiation(MSSP, pairs.encode()))
        elif on and option == CHARSET and side == WILL:
            self._asked_charset = True
            self._answer(peer, subnegotiation(CHARSET, b";".join((_REQUEST, *_CHARSETS))))

    def _terminal(self, peer: Peer, name: str) -> None:
        """MTTS: asked three times, a client gives its name, its terminal and its abilities."""
        self._terminals += 1
        repeated = name == peer.negotiation.name
        if mtts := _MTTS.fullmatch(name.upper()):
            peer.negotiated(replace(peer.negotiation, mtts=int(mtts[1])))
        elif self._terminals == 1:
            peer.negotiated(replace(peer.negotiation, name=name))
        # Windows' telnet starts as ANSI, and each further question switches it to a poorer terminal.
        if not (
            mtts or repeated or peer.negotiation.name == "ANSI" or self._terminals >= _TERMINAL_QUESTIONS
        ):
            self._answer(peer, subnegotiation(TTYPE, _SEND))

    def _charset(self, peer: Peer, kind: bytes, data: bytes) -> None:
        chosen = None
        if kind == _REQUEST:
            names = re.sub(rb"(?s)^\[TTABLE ?\].", b"", data)
            offered = names[1:].split(names[:1]) if names else []
            # RFC 2066: when two requests cross, the server's stands.
            if not self._asked_charset:
                chosen = next((name for name in _CHARSETS if name in offered), None)
            self._answer(peer, subnegotiation(CHARSET, _ACCEPTED + chosen if chosen else _REJECTED))
        else:
            self._asked_charset = False
            chosen = data.strip() if kind == _ACCEPTED else None
        if chosen in _CHARSETS:
            peer.negotiated(replace(peer.negotiation, charset=_CHARSETS[chosen]))
