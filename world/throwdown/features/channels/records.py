"""Channels, their recall, and each character's titles and aliases."""

from typing import Annotated, ClassVar

import attrs

from throwdown.engine import History, Turn, fold
from throwdown.features.messaging.recall import Remark
from throwdown.features.messaging.venues import Venue, VenueEntry, Venues


@attrs.frozen
class Channel(Venue):
    NOUN: ClassVar[str] = "channel"
    wiped: int = 0  # recall starts after this entry


@attrs.frozen
class StarterChannels:
    entries: list[VenueEntry]


@attrs.frozen
class Habits:
    id: int  # the character
    titles: dict[int, str] = attrs.Factory(dict)  # by channel
    aliases: dict[str, int] = attrs.Factory(dict)  # folded, each to its channel


CHANNELS = Venues(Channel)
RECALL = History("channels", Remark)


def habits(turn: Turn) -> Habits:
    return turn.find(Habits, turn.me.id) or Habits(turn.me.id)


def keep_habits(turn: Turn, changed: Habits) -> None:
    if changed.titles or changed.aliases:
        turn.add(changed)
    else:
        turn.delete(turn.find(Habits, changed.id))


def aliased(turn: Turn, alias: str) -> Channel | None:
    """An alias for a channel that is gone, or locked against the actor, means nothing."""
    channel = turn.find(Channel, habits(turn).aliases.get(fold(alias)))
    return channel if channel and channel.read <= turn.me.role else None


def find_channel(turn: Turn, typed: str) -> Channel:
    return aliased(turn, typed) or CHANNELS.find(turn, typed.removeprefix("+"))


NamedChannel = Annotated[Channel, find_channel]
