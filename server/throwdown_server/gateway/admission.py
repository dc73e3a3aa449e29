"""How many connections there may be, in all and from one address."""

import ipaddress
import logging
import resource
from collections import Counter
from contextlib import suppress

from throwdown_server.gateway.settings import ConnectionLimits

log = logging.getLogger(__name__)

# File descriptors set aside for the ports, the hosts, and connections that are being turned away.
_SPARE_FILES = 48


def subscriber_network(address: str) -> str:
    """What counts as one address. An IPv6 subscriber has a whole /64 to choose from."""
    return (
        str(ipaddress.ip_network((address.partition("%")[0], 64), strict=False))
        if ":" in address
        else address
    )


def _room_for(connections: int) -> int:
    """Raise the limit on open files, and say how many connections fit under it."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * connections + _SPARE_FILES  # web pages are fetched over connections of their own
    if soft != resource.RLIM_INFINITY and soft < wanted:
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        return min(connections, soft - _SPARE_FILES)
    return connections


class Admission:
    def __init__(self, limits: ConnectionLimits) -> None:
        self._limits = limits
        self._room = _room_for(limits.connections)
        self._total = 0
        self._by_network: Counter[str] = Counter()
        self._warned = False

    def enter(self, address: str) -> str | None:
        """Count a connection, or say why it is turned away. A proxy's own has no address."""
        network = subscriber_network(address)
        if self._total >= self._room:
            self._warn()
            return "The game is full. Please try again in a few minutes."
        if (
            self._limits.flood
            and address
            and (count := self._by_network[network]) >= self._limits.connections_per_address
        ):
            return f"Your address already has {count} connections, the most allowed. Close one and try again."
        self._total += 1
        self._by_network[network] += 1
        return None

    def leave(self, address: str) -> None:
        network = subscriber_network(address)
        self._total -= 1
        self._by_network[network] -= 1
        if not self._by_network[network]:
            del self._by_network[network]
        if self._total < self._room * 0.9:
            self._warned = False

    def _warn(self) -> None:
        if not self._warned:
            self._warned = True
            fix = "[limits] connections"
            if self._room < self._limits.connections:
                fix = "the limit on open files (ulimit -n, or LimitNOFILE under systemd)"
            log.warning("Turning players away at %d connections. To take more, raise %s.", self._total, fix)
