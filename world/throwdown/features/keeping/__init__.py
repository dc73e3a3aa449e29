"""Never lose a pose: refused lines are kept, long ones can be pasted, and missed ones are shown."""

from throwdown.engine import Keep, LineRefused, Registry
from throwdown.features.accounts import CharacterDeleted, LoggedIn, LoggedOut
from throwdown.features.keeping import kept, missed, pasting, strays
from throwdown.features.keeping.missed import Recalled

__all__ = ["Recalled"]


def install(registry: Registry) -> None:
    registry.settings(kept.KeepingSettings)
    registry.table("kept", kept.Kept, keep=Keep.MEMORY)
    registry.table("paste", pasting.Paste, keep=Keep.CONNECTION)
    registry.table("scene bookmark", missed.Bookmark)
    registry.timers(kept.expire)
    registry.capture(pasting.CAPTURE, pasting.take_line)
    registry.fallback(strays.stop_stray_pose)
    registry.on(LineRefused, pasting.refused)
    registry.on(LoggedIn, missed.catch_up)
    registry.on(LoggedIn, kept.remind)
    registry.on(LoggedOut, missed.mark_place)
    registry.on(LoggedOut, pasting.interrupted)
    registry.on(CharacterDeleted, kept.forget)
    registry.on(CharacterDeleted, missed.forget)
    registry.commands("Speech", pasting.paste, kept.show, kept.clear, kept.resend, kept.resend_as)
