"""What a client's program and the game say to each other beside the text: GMCP, or the web socket."""

from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

if TYPE_CHECKING:
    from throwdown.engine.turn import Turn

CONVERSATIONS = "Throwdown.Conversations"  # asked for by a client that keeps conversations apart
USUAL_MODULES = ("char", "comm.channel", "room", "throwdown.conflict")
_ANSWERS = ("core", "char.login.result", "throwdown.error")  # replies, which need no subscription


@attrs.frozen
class Subscription:
    """The packages that one connection wants. A plain telnet player has no such record."""

    id: int  # the session
    modules: tuple[str, ...]  # in lower case, without their versions


@lru_cache(maxsize=256)
def covers(modules: tuple[str, ...], package: str) -> bool:
    """Whether a GMCP module includes a package, as `char` includes `Char.Vitals`."""
    return f"{package.lower()}.".startswith(tuple(f"{module}." for module in (*modules, *_ANSWERS)))


def asked_by_name(turn: "Turn", session: int, package: str) -> bool:
    """Whether a connection asked for this very package, and not just for a module that covers it."""
    found = turn.find(Subscription, session)
    return found is not None and package.lower() in found.modules


@attrs.frozen
class ClientDataAgreed:
    """The client has agreed to GMCP. Many never go on to say which packages they want."""


@attrs.frozen
class ClientDataReceived:
    """A client has sent a GMCP message."""

    package: str
    payload: object


@attrs.frozen
class ClientDataMalformed:
    """A client has sent a GMCP message that cannot be read."""

    package: str
    reason: str
