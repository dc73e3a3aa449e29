"""The channels that a character hears, kept up to date."""

from collections.abc import Collection

from throwdown.engine import Character, Session, Turn
from throwdown.features.channels import Channel
from throwdown.features.gmcp import conversations
from throwdown.features.gmcp.subscriptions import push, subscribers
from throwdown.features.groups import Affiliations, Group, members_of
from throwdown.features.messaging import Membership, listeners

_LIST = "Comm.Channel.List"


def send(turn: Turn, sessions: Collection[int]) -> None:
    conversations.send(turn, sessions)
    if wanting := list(subscribers(turn, _LIST, sessions)):
        channels = sorted(turn.all(Channel), key=lambda channel: channel.id)
        audiences = {channel.name: listeners(turn, channel) for channel in channels}
        for session in wanting:
            who = turn.get(Session, session).character
            push(turn, session, _LIST, [{"name": name} for name in audiences if who in audiences[name]])


def channel_changed(turn: Turn, old: Channel | None, new: Channel | None) -> None:
    """Only those who hear it, or did, so that a locked channel leaves no trace."""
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


def character_changed(turn: Turn, old: Character | None, new: Character | None) -> None:
    if old and new and old.role != new.role:
        send(turn, turn.presence.sessions(new.id))
