"""Reading a log back, as one character may see it."""

from collections.abc import Iterable, Iterator
from functools import cache

from throwdown.engine import Character, Filed, Kind, Message, Role, Turn
from throwdown.features.safety import Said
from throwdown.features.scenes.model import LOG, Entry, Scene, SceneSettings
from throwdown.features.scenes.records import find_scene, latest_played, played, reads_after

_SCENES_FOR_A_REPORT = 20


def audible(turn: Turn, scene: Scene, entries: Iterable[Filed[Entry]]) -> list[Filed[Entry]]:
    """The entries that would reach the actor if they were sent now, so none from anyone they block."""
    me = frozenset([turn.me.id])

    @cache
    def reaches_me(author: int | None, rules: bool) -> bool:
        if author is None or author in me:
            return True
        return bool(
            turn.admit(Message("", Kind.RULES if rules else Kind.POSE, _author(turn, scene, author)), me)
        )

    return [filed for filed in entries if reaches_me(filed.entry.author, filed.entry.rules)]


def _author(turn: Turn, scene: Scene, key: int) -> Character:
    """A block outlasts a deleted character, so one that is gone has a stand-in."""
    if character := turn.find(Character, key):
        return character
    if gone := scene.cast.get(key):
        return Character(key, gone.name, gone.account, scene.room, scene.room)
    return Character(key, "Guest", None, scene.room, scene.room, Role.GUEST)


def latest_entries(turn: Turn, scene: Scene, after: int) -> list[Filed[Entry]]:
    """As many as may be recalled at once, newest first."""
    return turn.histories.page(LOG, scene.id, limit=turn.settings(SceneSettings).recall_lines, after=after)


def since_own_pose(entries: Iterable[Filed[Entry]], character: int) -> list[Filed[Entry]]:
    """Of entries that run newest first, those that follow the character's last pose."""
    found = []
    for filed in entries:
        if filed.entry.author == character and not filed.entry.rules:
            break
        found.append(filed)
    return found


def as_text(entries: Iterable[Entry]) -> str:
    """Poses have a blank line between them. A run of rules lines stays together."""
    parts, after_rules = [], False
    for entry in entries:
        parts += ["\n" if after_rules and entry.rules else "\n\n", entry.text]
        after_rules = entry.rules
    return "".join(parts[1:])


def missed(turn: Turn, scene: Scene, after: int) -> tuple[list[Entry], bool]:
    """What follows both an entry and the actor's own last pose, and whether there was too much to give."""
    me = turn.me
    present = scene.ended is None and scene.room == me.room
    if (allowed := reads_after(scene, me.id)) is None or not (present or me.id in scene.cast):
        return [], False
    entries = since_own_pose(latest_entries(turn, scene, max(after, allowed)), me.id)
    more = len(entries) == turn.settings(SceneSettings).recall_lines and me.id in scene.cast
    return [filed.entry for filed in reversed(audible(turn, scene, entries))], more


def entry_at(turn: Turn, scene: Scene, moment: float) -> int:
    """The id of the last entry made by then, or 0 if that is further back than recall goes."""
    return next((filed.id for filed in latest_entries(turn, scene, 0) if filed.entry.at <= moment), 0)


def ended_since(turn: Turn, character: Character, moment: float) -> Scene | None:
    """The last scene that the character joined, if it ended after that moment."""
    scene = latest_played(turn, character.id)
    return scene if scene and scene.ended is not None and scene.ended > moment else None


def evidence(turn: Turn, reporter: Character, accused: Character) -> Iterator[Said]:
    """For `+report`: the end of the last scene that the two were in, as far as the reporter may read it."""
    scenes = (find_scene(turn, number) for number in played(turn, reporter.id, limit=_SCENES_FOR_A_REPORT))
    if scene := next((one for one in scenes if one and accused.id in one.cast), None):
        for filed in latest_entries(turn, scene, scene.cast[reporter.id].reads_after):
            author = filed.entry.author
            name = f"[{_author(turn, scene, author).name}] " if author and not filed.entry.unseen else ""
            yield Said(filed.entry.at, name + filed.entry.text)
