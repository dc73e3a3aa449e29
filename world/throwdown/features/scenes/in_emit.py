"""Playing a scene from anywhere."""

from collections.abc import Iterator
from contextlib import contextmanager

from throwdown.engine import Refused, Room, Turn, Verbatim, command, dispatch, playing
from throwdown.features.scenes.join_leave import enter_from_afar
from throwdown.features.scenes.membership import belongs, require_not_removed
from throwdown.features.scenes.model import Scene
from throwdown.features.scenes.storage import Running, running_numbered

# These do nothing in the story, so watchers may give them too, and they bring nobody into the scene.
_FOR_ONLOOKERS = frozenset(
    ["look", "+repose", "+order", "+scene", "+scene/log", "+scene/leave", "+scene/join"]
)


@contextmanager
def acting_in(turn: Turn, number: str, line: str = "pose") -> Iterator[None]:
    """Take part in a running scene from anywhere, as `+scene/in` does for this line."""
    with _entered(turn, running_numbered(turn, number), line):
        yield


def _run_in(turn: Turn, scene: Scene, line: str) -> None:
    with _entered(turn, scene, line):
        dispatch(turn, line)


@contextmanager
def _entered(turn: Turn, scene: Scene, line: str) -> Iterator[None]:
    me = turn.me
    if turn.caller.place is not None:
        raise Refused("That is already being done in a scene. Name only one.")
    require_not_removed(turn, scene)
    found = turn.commands.exact(line) or turn.commands.loose(line)
    looking = found is not None and found[0].name in _FOR_ONLOOKERS
    if me.room != scene.room:
        if not (belongs(scene, me.id) or (looking and me.id in scene.watchers)):
            raise Refused(f"You are not playing in scene {scene.id}. +scene/join {scene.id} asks to.")
        # A quiet command, such as a pause, is anonymous. News of its caller's arrival would name them.
        if not (looking or (found and found[0].quiet)):
            _require_within_reach(turn, scene)
            enter_from_afar(turn, scene)
    with turn.acting_as(me.id, scene.room):
        yield


def _require_within_reach(turn: Turn, scene: Scene) -> None:
    """Nobody can fight someone who is at practice, except in a slow scene, which keeps its own harm."""
    here, there = ("practice" in turn.get(Room, room).flags for room in (turn.me.room, scene.room))
    if here and not there and not scene.slow:
        raise Refused(f"Scene {scene.id} is live, so leave the practice room before you play in it.")


@command("+scene/in <scene:number>=<line:command>", needs=(playing,), wraps=True)
def act_in(turn: Turn, scene: Running, line: Verbatim) -> None:
    """Give any command in one of your scenes, wherever you stand: `+scene/in 12=:waves.`

    It is for participants and those invited. You then hear the scene, each line marked with its number,
    until `+scene/leave 12`. Walking, building and handing things over work only where you stand.
    """
    _run_in(turn, scene, line)


@command("+scene/emit <scene:number>=<text>", needs=(playing,))
def emit_in(turn: Turn, scene: Running, text: Verbatim) -> None:
    """Add your text, as it stands, to one of your scenes. It is short for `+scene/in 12=@emit text`."""
    _run_in(turn, scene, f"@emit {text}")
