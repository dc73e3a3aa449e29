"""Joins a batch's rendered output into one write for each connection, to save system calls.

The host has already merged messages, to save rendering (host/outbox.py). That leaves several writes for a
connection that is in several audiences, and only the gateway has the sockets.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

Write = tuple[Sequence[int], bytes]


def join(writes: Sequence[Write]) -> Iterable[Write]:
    """Each connection's messages in order, joined once for all who get the same ones."""
    if len(writes) < 2 or _apart([audience for audience, _ in writes]):
        return writes
    by_audience: dict[tuple[int, ...], list[int]] = {}
    for position, (audience, _) in enumerate(writes):
        by_audience.setdefault(tuple(audience), []).append(position)
    groups: Iterable[tuple[Sequence[int], list[int]]] = by_audience.items()
    if not _apart(by_audience):
        groups = _disjoint(by_audience)
    return [(audience, b"".join([writes[at][1] for at in positions])) for audience, positions in groups]


def _apart(audiences: Collection[Sequence[int]]) -> bool:
    return len(set(chain.from_iterable(audiences))) == sum(map(len, audiences))


def _disjoint(by_audience: dict[tuple[int, ...], list[int]]) -> Iterable[tuple[Sequence[int], list[int]]]:
    """Regroup audiences that overlap, by which of them each connection is in."""
    memberships: dict[int, list[int]] = {}
    for number, audience in enumerate(by_audience):
        for connection in audience:
            memberships.setdefault(connection, []).append(number)
    alike: dict[tuple[int, ...], list[int]] = {}
    for connection, numbers in memberships.items():
        alike.setdefault(tuple(numbers), []).append(connection)
    positions = list(by_audience.values())
    for membership, connections in alike.items():
        yield connections, sorted(chain.from_iterable([positions[number] for number in membership]))
