"""Blocks, reports, limits and the anonymous pause."""

from throwdown.engine import Keep, Kind, Power, Registry, Started, Turn
from throwdown.engine.events import Stopping
from throwdown.features.accounts import CharacterDeleted
from throwdown.features.rooms import CharacterSeen, RoomRemoved, RoomSeen
from throwdown.features.safety import blocking, limits, overhearing, pausing, reporting
from throwdown.features.safety.blocking import (
    Blocked,
    blocked_by_name,
    blocks_anyone,
    blocks_between,
    has_blocked,
    withheld,
)
from throwdown.features.safety.evidence import Evidence, Said
from throwdown.features.safety.limits import for_display, limits_of
from throwdown.features.safety.pausing import Paused, is_paused
from throwdown.features.safety.settings import SafetyLimits

__all__ = [
    "Blocked",
    "Evidence",
    "Paused",
    "Said",
    "blocked_by_name",
    "blocks_anyone",
    "blocks_between",
    "for_display",
    "has_blocked",
    "is_paused",
    "limits_of",
    "withheld",
]


def _forget(turn: Turn, event: CharacterDeleted) -> None:
    blocking.forget(turn, event)
    pausing.forget(turn, event)
    turn.delete(turn.find(limits.Limits, event.character.id))


def install(registry: Registry) -> None:
    registry.settings(SafetyLimits)
    registry.offer(Power, pausing.LIFT)
    registry.table("block", blocking.Block, blocking.BLOCKS_BY_BLOCKER, blocking.BLOCKS_BY_BLOCKED)
    registry.table("pause", pausing.Pause, pausing.PAUSES_BY_CALLER)
    registry.table("limits", limits.Limits)
    registry.table("overheard", overhearing.Overheard, keep=Keep.MEMORY)
    registry.history(overhearing.SAVED)
    registry.filter(blocking.keep_out, *blocking.BLOCKED_KINDS)
    registry.observe(pausing.remind_poser, Kind.POSE)
    registry.observe(overhearing.in_public, Kind.POSE, Kind.OOC)
    registry.observe(overhearing.in_private, Kind.WHISPER, Kind.INVITATION)
    registry.offer(Evidence, Evidence("Whispers and invitations", overhearing.whispers))
    registry.on(Stopping, overhearing.save)
    registry.on(Started, overhearing.restore)
    registry.on(RoomSeen, pausing.describe)
    registry.on(CharacterSeen, blocking.hide_description)
    registry.on(RoomRemoved, pausing.forget_room)
    registry.on(CharacterDeleted, _forget)
    registry.commands(
        "Safety",
        blocking.block,
        blocking.unblock,
        reporting.report,
        reporting.report_unnamed,
        pausing.pause,
        pausing.unpause,
        limits.show_limits,
        limits.set_limits,
        limits.clear_limits,
    )
