"""What a client's program and the game say to each other beside the text: GMCP, or the web socket."""

from functools import lru_cache

import attrs

USUAL_MODULES = ("char", "comm.channel", "room", "throwdown.conflict")
_ANSWERS = ("core", "char.login.result", "throwdown.error")  # a client that asks a thing hears the answer


@attrs.frozen
class Subscription:
    """The packages that one connection wants. A plain telnet player has no such record."""

    id: int  # its session's
    modules: tuple[str, ...]  # in lower case, without their versions


@lru_cache(maxsize=256)
def covers(modules: tuple[str, ...], package: str) -> bool:
    """`char` covers `Char.Vitals`."""
    return f"{package.lower()}.".startswith(tuple(f"{module}." for module in (*modules, *_ANSWERS)))


@attrs.frozen
class ClientDataAgreed:
    """The client has agreed to GMCP. Many never go on to say which packages they want."""


@attrs.frozen
class ClientDataReceived:
    package: str
    payload: object


@attrs.frozen
class ClientDataMalformed:
    package: str
    reason: str
