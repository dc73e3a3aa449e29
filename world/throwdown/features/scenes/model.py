"""What is kept about scenes. Only running scenes are live records; the rest is in histories."""

from typing import ClassVar

import attrs
import msgspec

from throwdown.engine import Character, Count, History, Index, KeyedTable, Mark, Turn

SCENE = Mark("<Scene {number}>")
AFAR = Mark("[In {number}]")  # on each line of a scene that its reader is not standing in

UNNAMED = "A temporary room"
NUMBERS = "scene"
"""The sequence that numbers scenes."""


@attrs.frozen
class SceneSettings:
    SECTION: ClassVar[str] = "scenes"
    running_per_character: Count
    participants: Count
    summary_characters: Count
    quiet_hours: Count
    slow_quiet_days: Count
    recall_lines: Count
    invitation_minutes: Count


@attrs.frozen
class Participant:
    name: str  # as it last was, for when the character is gone
    account: int | None
    reads_after: int = 0  # the log is theirs to read from past this entry
    shares: bool = False


@attrs.frozen
class Scene:
    id: int
    room: int
    place: str  # the room's name, which outlasts the room
    starter: int
    started: float
    title: str = ""
    summary: str = ""
    bylines: dict[str, tuple[int, float]] = attrs.Factory(dict)  # by field: who wrote it, and when
    private: bool = False
    slow: bool = False
    temporary: bool = False  # its room goes when it ends
    cast: dict[int, Participant] = attrs.Factory(dict)
    invited: dict[int, int] = attrs.Factory(dict)  # each with the entry past which they may read
    open_after: int = 0  # what came before this entry was private, or an earlier sitting
    ended: float | None = None
    listing: int | None = None  # its entry in SHARED, once everyone has agreed
    runners: frozenset[int] = frozenset()
    joined: frozenset[int] = frozenset()  # they started it or typed `+scene/join`, and have not left
    removed: dict[int, int | None] = attrs.Factory(dict)  # by a runner; each with their account

    @property
    def label(self) -> str:
        return f"scene {self.id}" + (f" ({self.title})" if self.title else "")

    @property
    def headline(self) -> str:
        return f"Scene {self.id}" + (f": {self.title}" if self.title else "")

    @property
    def names(self) -> list[str]:
        return [one.name for one in self.cast.values()]


class LogEntry(msgspec.Struct, frozen=True, array_like=True):
    """One line of a log. It is a Struct because one is made and encoded for every pose."""

    at: float
    author: int | None
    text: str
    rules: bool = False
    unseen: bool = False  # its author was hidden


@attrs.frozen
class SceneEnded:
    """Announced while its room, even a temporary one, is still there."""

    scene: Scene


@attrs.frozen
class SceneJoined:
    """Someone has started a scene, or typed `+scene/join`. `scene` already counts them."""

    scene: Scene
    character: Character


@attrs.frozen
class SceneLeft:
    """Someone has left a running scene, or a runner has removed them. A handler may refuse it."""

    scene: Scene
    character: Character
    removed: bool = False  # by the turn's actor


@attrs.frozen
class BeforePaceChange:
    """A scene is about to become slow, or live. A handler may refuse it."""

    scene: Scene
    slow: bool


SCENES_BY_ROOM = Index(Scene, lambda scene: (scene.room,))
SCENES_BY_STARTER = Index(Scene, lambda scene: (scene.starter,))

ARCHIVE = KeyedTable("scene", Scene, lambda s: " ".join([s.title, s.summary, s.place, *s.names]))
"""Each scene's record, running or not, by its number."""
LOG = History("pose", LogEntry, lambda entry: entry.text)
"""Keyed by scene."""
PLAYED = History("played", int)
"""The numbers of scenes, keyed by participant."""
SHARED = History("shared", int)
"""The numbers of shared scenes, under the one key `PUBLIC`."""
PUBLIC = 0


def scene_in(turn: Turn, room_id: int) -> Scene | None:
    """The scene that is running in a room."""
    found = turn.where(SCENES_BY_ROOM, room_id)
    return found[0] if found else None
