"""What the gateway and the host say to each other, as length-prefixed MessagePack.

The gateway sends lists of events and the host sends replies. The host answers every list with at least
one reply, and the gateway waits for one before it sends again, so that batches grow with the load.
A connection has at most one input with the host; the rest wait in the gateway.
"""

from typing import Generic, TypeVar

import msgspec

T = TypeVar("T")

VERSION = 2
"""Raise it with any change to these messages. A host runs only under a gateway of its own version."""


class _Message(msgspec.Struct, tag=True, array_like=True, gc=False):
    """`Launch` and `Failed` must stay readable across versions, so add their fields last, with defaults."""


class Negotiation(msgspec.Struct, frozen=True):
    """What a client has said about itself."""

    web: bool = False
    secure: bool = False
    name: str = ""
    charset: str = ""  # a Python codec name, once CHARSET has agreed on one
    mtts: int | None = None
    width: int = 0
    gmcp: bool = False


class Launch(_Message):
    """Always first. The host loads code, settings and world files, then says `Ready` or `Failed`."""

    folder: str
    overrides: list[str]
    started: float = 0  # the gateway, by `time.monotonic`
    settled: dict[str, object] = {}  # the settings that it read then
    version: int = 1  # the first gateway did not send one


class Opened(_Message):
    connection: int  # never reused while the gateway lives
    address: str
    negotiation: Negotiation


class Resumed(msgspec.Struct):
    opened: Opened
    note: bytes


class Begin(_Message):
    """No other host has the game now: open it, take over these connections, and reply."""

    connections: list[Resumed]
    setback: str = ""  # why this host has the game back, after standing by for one that failed


class Negotiated(_Message):
    connection: int
    negotiation: Negotiation


class InputLine(_Message, tag="Line"):
    """An input: one line as the client sent it, without its ending."""

    connection: int
    data: bytes


class Gmcp(_Message):
    """An input: `Name JSON`."""

    connection: int
    data: bytes


class Fetch(_Message):
    """An input, from a connection that is never `Opened`. The host writes a whole HTTP response."""

    connection: int
    data: bytes  # the path and the query
    version: str = ""  # the ETag of the copy that the browser has
    head_only: bool = False


class Closed(_Message):
    """Follows the connection's last input, or the host's own request to close it."""

    connection: int


class Notice(_Message):
    """The gateway's own words, for the host to show to one connection in the form that it needs."""

    connection: int
    text: str


class RestartFailure(_Message, tag="RestartFailed"):
    reason: str


class Stop(_Message):
    """Reply once more and close the game. Inputs that are not `done` by then have not run.

    The host then stands by: `Begin` gives it the game back, and another `Stop` ends it.
    """

    restarting: bool


Input = InputLine | Gmcp | Fetch
Event = Launch | Begin | Opened | Negotiated | Input | Closed | Notice | RestartFailure | Stop


class Ready(_Message):
    pass


class Failed(_Message):
    """The host cannot start or go on, and exits. `reason` is worded for the owner."""

    reason: str


class Results(_Message):
    """What a committed batch produced."""

    # Bytes for the client as they stand, in order: telnet with IAC escaped, WebSocket frames, or HTTP.
    writes: list[tuple[list[int], bytes]] = []
    done: list[int] = []  # connections whose input has run
    notes: dict[int, bytes] = {}  # to keep for the next host; a connection with none is `Opened` again
    close: list[int] = []
    restart: bool = False
    shutdown: bool = False
    last: bool = False  # the answer to `Stop`
    players: int = 0  # how many anyone may see online
    console: str = ""  # for whoever started the server, and not for the log


Reply = Ready | Failed | Results

_encode = msgspec.msgpack.Encoder().encode


def frame(message: list[Event] | Reply) -> bytes:
    body = _encode(message)
    return len(body).to_bytes(4) + body


class Frames(Generic[T]):
    """Reassembles messages from a stream of bytes."""

    def __init__(self, decoder: "msgspec.msgpack.Decoder[T]") -> None:
        self._decode = decoder.decode
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[T]:
        buffer, messages = self._buffer, []
        buffer += data
        while len(buffer) >= (end := 4 + int.from_bytes(buffer[:4])):
            messages.append(self._decode(buffer[4:end]))
            del buffer[:end]
        return messages


def event_frames() -> Frames[list[Event]]:
    return Frames(msgspec.msgpack.Decoder(list[Event]))


def reply_frames() -> Frames[Reply]:
    return Frames(msgspec.msgpack.Decoder(Reply))
