"""Splits a telnet client's bytes into lines and commands. No I/O, and no bytes can make it raise."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

SE, SB, WILL, WONT, DO, DONT, IAC = 240, 250, 251, 252, 253, 254, 255
ARE_YOU_THERE, _ERASE_CHARACTER, _ERASE_LINE = 246, 247, 248
_FIRST_COMMAND = 236
_CR, _LF = 13, 10
_LAST_CHARACTER = re.compile(  # all of a UTF-8 sequence, or else one byte
    rb"(?s)(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})[\x80-\xbf]\Z|.\Z"
)


@dataclass(frozen=True, slots=True)
class TooLong:
    """Stands in for a line that was past the limit."""


@dataclass(frozen=True, slots=True)
class TelnetCommand:
    verb: int  # WILL, WONT, DO, DONT or ARE_YOU_THERE
    option: int = 0


@dataclass(frozen=True, slots=True)
class Subnegotiation:
    option: int
    data: bytes


Token = bytes | TooLong | TelnetCommand | Subnegotiation


class Decoder:
    """Holds back an unfinished line and an unfinished subnegotiation, each only up to `limit` bytes."""

    __slots__ = ("_after_cr", "_command", "_limit", "_line", "_subnegotiation")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._line = bytearray()
        self._after_cr = False
        self._command = b""  # a telnet command that the last chunk cut short
        self._subnegotiation: bytearray | None = None

    def feed(self, data: bytes) -> Sequence[Token]:
        plain = not (IAC in data or self._command) and self._subnegotiation is None
        whole = data[-1:] == b"\n" and not (self._line or self._after_cr)
        if plain and whole and 0 not in data and len(data) <= self._limit:
            return data.splitlines()  # nearly every chunk
        tokens: list[Token] = []
        self._feed_commands(self._command + data, tokens)
        return tokens

    def _feed_commands(self, data: bytes, tokens: list[Token]) -> None:
        self._command, start = b"", 0
        while (at := data.find(IAC, start)) >= 0:
            self._feed_content(data[start:at], tokens)
            command = data[at : at + 3]
            length = 3 if command[1:] and WILL <= command[1] <= DONT and self._subnegotiation is None else 2
            if len(command) < length:
                self._command = command
                return
            self._obey(command[:length], tokens)
            start = at + length
        self._feed_content(data[start:], tokens)

    def _obey(self, command: bytes, tokens: list[Token]) -> None:
        verb, body = command[1], self._subnegotiation
        if verb == IAC:
            self._feed_content(command[1:], tokens)
        elif body is not None and verb == SE:
            self._subnegotiation = None
            if 0 < len(body) <= self._limit:
                tokens.append(Subnegotiation(body[0], bytes(body[1:])))
        elif body is not None or verb < _FIRST_COMMAND:
            self._feed_content(command, tokens)  # a 255 that the client did not double
        elif verb == SB:
            self._subnegotiation = bytearray()
        elif verb >= WILL:
            tokens.append(TelnetCommand(verb, command[2]))
        elif verb == ARE_YOU_THERE:
            tokens.append(TelnetCommand(verb))
        elif verb == _ERASE_LINE:
            self._line.clear()
        elif verb == _ERASE_CHARACTER and len(self._line) <= self._limit:
            self._line[-4:] = _LAST_CHARACTER.sub(b"", self._line[-4:])

    def _feed_content(self, data: bytes, tokens: list[Token]) -> None:
        if self._subnegotiation is None:
            self._feed_text(data, tokens)
        else:
            self._hold(self._subnegotiation, data)

    def _feed_text(self, data: bytes, tokens: list[Token]) -> None:
        if not data:
            return
        last = data[-1]
        if self._after_cr and data[0] in b"\n\0":
            data = data[1:]
        self._after_cr = last == _CR
        if 0 in data:
            data = data.replace(b"\r\0", b"\r\n")
            last = data[-1]
        lines = data.splitlines()
        rest = lines.pop() if last != _LF and last != _CR and lines else b""
        for line in lines:
            if self._line:
                line = bytes(self._line) + line
                self._line.clear()
            if len(line) > self._limit:
                tokens.append(TooLong())
            elif 0 not in line or (line := line.replace(b"\0", b"")):  # NULs alone are a keepalive
                tokens.append(line)
        if rest:
            self._hold(self._line, rest)

    def _hold(self, buffer: bytearray, data: bytes) -> None:
        """Buffer an unfinished line. One byte past the limit is kept, to show that it is too long."""
        buffer += data[: self._limit + 1 - len(buffer)]
