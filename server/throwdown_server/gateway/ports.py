"""Opens the ports, before anything else is done, so that a port in use costs nothing."""

import errno
import os
import socket

import attrs

from throwdown.owner_files.problems import Problems

_BACKLOG = 4096
_FIXES = {
    errno.EADDRINUSE: "Stop the program that has it, or change [network] {key}.",
    errno.EADDRNOTAVAIL: "Check [network] listen. 0.0.0.0 means every address that this machine has.",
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
    listeners = []
    for host, family in resolve(addresses).items():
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


def resolve(addresses: tuple[str, ...]) -> dict[str, socket.AddressFamily]:
    if not addresses:
        raise Problems("[network] listen is empty. Name an address, such as 127.0.0.1.")
    hosts: dict[str, socket.AddressFamily] = {}
    for address in addresses:
        try:
            found = socket.getaddrinfo(address.strip("\"'[]"), None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            fix = "Use 127.0.0.1 for this machine alone, or 0.0.0.0 and :: for everyone."
            raise Problems(f"[network] listen: {address} is not an address. {fix}") from error
        hosts |= {str(where[0]): family for family, _, _, _, where in found}
    return hosts
