"""Turns a batch's messages into as few writes as keep every connection's own order."""

from collections.abc import Iterable

from throwdown.engine import Message
from throwdown.engine.turn import Delivery
from throwdown_server.host.rendering import render
from throwdown_server.host.style import Style


def writes(outbox: Iterable[Delivery], styles: dict[int, Style]) -> list[tuple[list[int], bytes]]:
    """Each run of messages is rendered once for each kind of client that hears it."""
    result = []
    for audience, messages in _runs(outbox):
        groups: dict[Style | None, list[int]] = {}
        for connection in audience:
            groups.setdefault(styles.get(connection), []).append(connection)
        for style, connections in groups.items():
            if style and (data := render(messages, style)):
                result.append((connections, data))
    return result


def _runs(outbox: Iterable[Delivery]) -> list[tuple[frozenset[int], list[Message]]]:
    """Messages to one audience join a run until one of its members is sent something else."""
    runs = []
    joinable: dict[frozenset[int] | None, list[Message]] = {}
    latest: dict[int, frozenset[int]] = {}
    for audience, message in outbox:
        if (run := joinable.get(audience)) is None:
            for interrupted in set(map(latest.get, audience)):
                joinable.pop(interrupted, None)
            latest.update(dict.fromkeys(audience, audience))
            run = joinable[audience] = []
            runs.append((audience, run))
        run.append(message)
    return runs
