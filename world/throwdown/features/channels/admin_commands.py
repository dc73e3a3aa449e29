"""Staff's commands for channels."""

from typing import Annotated

from throwdown.engine import Power, Refused, Role, Switch, Title, Turn, command, fold
from throwdown.features.channels.records import CHANNELS, RECALL, Channel
from throwdown.features.locks import UNLOCKED
from throwdown.features.messaging import VenueLock, prune

MANAGE = Power("create, lock and remove channels", Role.ADMIN)

ManagedChannel = Annotated[Channel, CHANNELS.find_to_manage]


def passes_for_a_mark(turn: Turn, name: str) -> bool:
    """Each of a channel's lines starts with its name, as `<Public>`. Other faults get their own refusals."""
    in_use = any(fold(one.name) == fold(name) for one in turn.all(Channel))
    return not in_use and "#" not in name and turn.signed(line := f"<{name}> Hello.") != line


def _require_no_mark(turn: Turn, name: str) -> None:
    if passes_for_a_mark(turn, name):
        raise Refused(f"Choose another name: <{name}> could pass for another of the game's tags.")


@command("@channel/add <name>[=<lock>]", needs=(MANAGE,), aliases=("@channel/create", "@ccreate"))
def add(turn: Turn, name: str, lock: VenueLock = UNLOCKED) -> None:
    """Create a channel, for everyone or only for those who pass a lock. Nobody is on it yet."""
    _require_no_mark(turn, name)
    channel = CHANNELS.create(turn, name, lock, automatic=False)
    turn.tell(f"Channel {channel.name} created. To join it: @channel/on {channel.name}")


@command("@channel/delete <name:channel>", needs=(MANAGE,), aliases=("@channel/remove", "@cdestroy"))
def delete(turn: Turn, name: str) -> None:
    """Remove a channel and its recall, for good. Give its whole name."""
    channel = CHANNELS.find_exactly(turn, name)
    turn.delete(channel)
    prune(turn, RECALL, channel.id, keep=0)
    turn.tell(f"Channel {channel.name} removed.")


@command("@channel/rename <channel>=<name>", needs=(MANAGE,), aliases=("@channel/name",))
def rename(turn: Turn, channel: ManagedChannel, name: str) -> None:
    """Rename a channel. Its members, titles and aliases stay."""
    _require_no_mark(turn, name)
    CHANNELS.rename(turn, channel, name)


@command("@channel/describe <channel>=[<text>]", needs=(MANAGE,), aliases=("@channel/desc",))
def describe(turn: Turn, channel: ManagedChannel, text: Title = "") -> None:
    """Say what a channel is for."""
    CHANNELS.describe(turn, channel, text)


@command("@channel/lock <channel>=<lock>", needs=(MANAGE,), aliases=("@clock/join", "@clock/see"))
def lock(turn: Turn, channel: ManagedChannel, lock: VenueLock) -> None:
    """Keep a channel and its recall to those who pass a lock, such as `group:Crew`. `guest` opens it."""
    CHANNELS.lock_reading(turn, channel, lock)


@command("@channel/speaklock <channel>=<lock>", needs=(MANAGE,), aliases=("@clock/speak",))
def lock_speech(turn: Turn, channel: ManagedChannel, lock: VenueLock) -> None:
    """Let only those who pass a lock talk on a channel. The rest can still listen."""
    CHANNELS.lock_writing(turn, channel, lock)


@command("@channel/automatic <channel>=<wanted:on|off>", needs=(MANAGE,), aliases=("@channel/default",))
def automatic(turn: Turn, channel: ManagedChannel, wanted: Switch) -> None:
    """Choose whether people are on a channel without joining it. Their own choices still stand."""
    turn.change(channel, automatic=wanted)
    turn.tell(f"People are now {'on' if wanted else 'off'} {channel.name} unless they choose otherwise.")


@command("@channel/wipe <name:channel>", needs=(MANAGE,))
def wipe(turn: Turn, name: str) -> None:
    """Empty a channel's recall, such as before you unlock it. Give its whole name."""
    channel = CHANNELS.find_exactly(turn, name)
    for latest in turn.histories.page(RECALL, channel.id, limit=1):
        turn.change(channel, wiped=latest.id)
    turn.tell(f"The recall of {channel.name} is empty.")
