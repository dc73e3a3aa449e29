"""Channels: out-of-character chat across the game, in both the PennMUSH and the MUX syntax."""

from throwdown.engine import Founded, Registry, Turn
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.channels import aliases, managing, records, talking, tuning
from throwdown.features.channels.records import CHANNELS, Channel, StarterChannels
from throwdown.features.safety import Evidence

__all__ = ["Channel"]


def _forget(turn: Turn, event: CharacterDeleted) -> None:
    turn.delete(turn.find(records.Habits, event.character.id))


def install(registry: Registry) -> None:
    registry.table("channel", Channel)
    registry.table("channel_habits", records.Habits)
    registry.history(records.RECALL)
    registry.data(StarterChannels, lambda files, _: StarterChannels(CHANNELS.load(files)))
    registry.on(Founded, lambda turn, _: CHANNELS.found(turn, turn.data(StarterChannels).entries))
    registry.on(CharacterDeleted, _forget)
    registry.offer(Evidence, Evidence("Channels", talking.evidence))
    registry.fallback(aliases.take_alias)
    registry.fallback(talking.take_plus)
    registry.fallback(talking.hint_at_plus)
    registry.commands(
        "Channels",
        talking.chat,
        tuning.list_channels,
        tuning.about,
        talking.recall,
        tuning.join,
        tuning.leave,
        tuning.mute,
        tuning.unmute,
        tuning.who,
        tuning.title,
        aliases.addcom,
        aliases.delcom,
        aliases.comlist,
        aliases.allcom,
        managing.add,
        managing.delete,
        managing.rename,
        managing.describe,
        managing.lock,
        managing.lock_speech,
        managing.automatic,
        managing.wipe,
    )
