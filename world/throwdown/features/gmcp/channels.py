"""The channels that a character hears, kept up to date."""

from collections.abc import Collection
from typing import Any

import attrs

from throwdown.engine import Character, Session, Subscription, Thing, Turn
from throwdown.features.channels import Channel
from throwdown.features.gmcp import conversations
from throwdown.features.gmcp.subscriptions import push, subscribers
from throwdown.features.groups import Affiliations, Group, members_of
from throwdown.features.locks import passes
from throwdown.features.messaging import Membership, listeners
from throwdown.features.sheets import OwnSheet

_LIST = "Comm.Channel.List"
_OTHERWISE_WATCHED = ("role", "character", "group")


@attrs.frozen
class UnlockedChannels:
    """Those that a sheet or a thing had opened when the list was last sent."""

    id: int  # the session
    channels: frozenset[int]


def _note_unlocked(turn: Turn, sessions: Collection[int]) -> list[int]:
    """Returns the sessions for which they have changed."""
    if not (subscribed := [session for session in sessions if turn.find(Subscription, session)]):
        return []
    keyed = [
        channel
        for channel in turn.all(Channel)
        if any(key.kind not in _OTHERWISE_WATCHED for key in channel.read.every_key())
    ]
    changed = []
    for session in subscribed:
        who, before = (
            turn.find(Character, turn.get(Session, session).character),
            turn.find(UnlockedChannels, session),
        )
        now = frozenset(channel.id for channel in keyed if passes(turn, channel.read, who))
        if now != (before.channels if before else frozenset()):
            turn.add(UnlockedChannels(session, now))
            changed.append(session)
    return changed


def send(turn: Turn, sessions: Collection[int]) -> None:
    _note_unlocked(turn, sessions)
    conversations.send(turn, sessions)
    if wanting := list(subscribers(turn, _LIST, sessions)):
        channels = sorted(turn.all(Channel), key=lambda channel: channel.id)
        audiences = {channel.name: listeners(turn, channel) for channel in channels}
        for session in wanting:
            who = turn.get(Session, session).character
            push(turn, session, _LIST, [{"name": name} for name in audiences if who in audiences[name]])


def channel_changed(turn: Turn, old: Channel | None, new: Channel | None) -> None:
    """Update only those who hear the channel, or did, so that a locked channel leaves no trace."""
    hearing = {who for channel in (old, new) if channel for who in listeners(turn, channel)}
    send(turn, turn.presence.sessions_of(frozenset(hearing)))


def membership_changed(
    turn: Turn, old: Membership | Affiliations | None, new: Membership | Affiliations | None
) -> None:
    if changed := new or old:
        send(turn, turn.presence.sessions(changed.id))


def group_changed(turn: Turn, old: Group | None, new: Group | None) -> None:
    if old and (new is None or new.ranks != old.ranks):
        send(turn, turn.presence.sessions_of(members_of(turn, old)))


def _keys_changed(turn: Turn, holders: frozenset[int]) -> None:
    """A list that has not changed is not sent, or its arrival would betray a locked channel."""
    if changed := _note_unlocked(turn, turn.presence.sessions_of(holders)):
        send(turn, changed)


def sheet_changed(turn: Turn, old: OwnSheet[Any, Any] | None, new: OwnSheet[Any, Any] | None) -> None:
    _keys_changed(turn, frozenset(one.id for one in (old, new) if one))


def thing_changed(turn: Turn, old: Thing | None, new: Thing | None) -> None:
    _keys_changed(turn, frozenset(one.holder for one in (old, new) if one))


def character_changed(turn: Turn, old: Character | None, new: Character | None) -> None:
    if old and new and old.role != new.role:
        send(turn, turn.presence.sessions(new.id))
