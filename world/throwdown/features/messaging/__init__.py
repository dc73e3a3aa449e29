"""What pages, channels, mail and boards have in common. It has no commands of its own."""

from throwdown.engine import Registry, Turn
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.messaging import drafts, membership, message_numbers, pruning
from throwdown.features.messaging.limits import MessageLimits


def _forget(turn: Turn, event: CharacterDeleted) -> None:
    turn.delete(turn.find(membership.Membership, event.character.id))


def install(registry: Registry) -> None:
    registry.settings(MessageLimits)
    registry.table("membership", membership.Membership, membership.MEMBERS)
    registry.table("pruning", pruning.Pruning)
    registry.history(message_numbers.NUMBERS, drafts.DRAFTS)
    registry.timers(pruning.prune_some)
    registry.on(CharacterDeleted, _forget)
