"""Opens the ports, before anything else is done, so that a port in use costs nothing."""

import errno
import os
import socket

import attrs

from throwdown.problems import Problems

_BACKLOG = 4096
_FIXES = {
    errno.EADDRINUSE: "Stop the program that has it, or change [network] {key}.",
    errno.EACCES: "Set [network] {key} to 1024 or more.",
}


@attrs.frozen
class Listener:
    scheme: str
    socket: socket.socket

    @property
    def url(self) -> str:
        host, port = self.socket.getsockname()[:2]
        return f"{self.scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def listen(scheme: str, addresses: tuple[str, ...], port: int, key: str) -> list[Listener]:
    """One listener for each address, all on one port. `key` is the setting that the port came from."""
    if not addresses:
        raise Problems("[network] listen is empty. Name an address, such as 127.0.0.1.")
    listeners = []
    for host, family in _resolve(addresses).items():
        try:
            bound = socket.create_server((host, port), family=family, backlog=_BACKLOG)
        except OSError as error:
            code = error.errno or 0
            fix = _FIXES.get(code, "Check [network] listen.").format(key=key)
            raise Problems(f"Cannot listen on {host} port {port}: {os.strerror(code)}. {fix}") from error
        bound.setblocking(False)
        port = bound.getsockname()[1]
        listeners.append(Listener(scheme, bound))
    return listeners


def _resolve(addresses: tuple[str, ...]) -> dict[str, socket.AddressFamily]:
    hosts: dict[str, socket.AddressFamily] = {}
    for address in addresses:
        try:
            found = socket.getaddrinfo(address.strip("\"'[]"), None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            fix = "Use 127.0.0.1 for this machine alone, or 0.0.0.0 and :: for everyone."
            raise Problems(f"[network] listen: {address} is not an address. {fix}") from error
        hosts |= {str(where[0]): family for family, _, _, _, where in found}
    return hosts
