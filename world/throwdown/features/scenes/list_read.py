"""Listing scenes, and reading their logs."""

from collections.abc import Sequence

from throwdown.engine import (
    Page,
    Refused,
    Turn,
    Verbatim,
    command,
    excerpt,
    heading,
    lines,
    link,
    listed,
    local_time,
    logged_in,
    playing,
    table,
    whole_number,
)
from throwdown.features.scenes.model import LOG, PLAYED, Scene
from throwdown.features.scenes.public import shared_count, shared_scenes
from throwdown.features.scenes.recall import as_seen, as_text, audible
from throwdown.features.scenes.share import yet_to_share
from throwdown.features.scenes.storage import (
    Numbered,
    current_name,
    find_scene,
    here_or_latest,
    played,
)

_LINES_PER_PAGE = 40
_MOST_LINES_AT_ONCE, _MOST_CHARACTERS_AT_ONCE = 2000, 300_000  # well within what a connection will queue


def _cast(turn: Turn, scene: Scene) -> list[str]:
    """An ended scene keeps the names that its poses have."""
    return [current_name(turn, scene, key) for key in scene.cast] if scene.ended is None else scene.names


def _state(scene: Scene) -> str:
    if scene.ended is None:
        return ("private" if scene.private else "open") + (", slow" if scene.slow else "")
    return "ended" if scene.listing is None else "shared"


def scene_table(turn: Turn, scenes: Sequence[Scene], command_name: str = "+scene/log") -> str:
    rows = [
        (
            link(str(scene.id), f"{command_name} {scene.id}"),
            local_time(turn, scene.started, "%Y-%m-%d"),
            excerpt(f"{scene.title} ({scene.place})" if scene.title else scene.place),
            excerpt(", ".join(_cast(turn, scene)), 40),
            _state(scene),
        )
        for scene in (as_seen(turn, one) for one in scenes)
    ]
    return table(("No.", "Started", "Scene", "Who", "State"), rows)


def _header(turn: Turn, scene: Scene) -> str:
    scene = as_seen(turn, scene)
    return lines(
        heading(scene.headline),
        f"{scene.place}, {local_time(turn, scene.started)}, with {listed(_cast(turn, scene))}"
        f" ({_state(scene)}).",
        scene.summary,
    )


def _not_shared(scene: Scene) -> Refused:
    return Refused(f"Scene {scene.id} is for its participants alone, until all of them share it.")


def _knows_of(turn: Turn, scene: Scene) -> bool:
    """Whether the actor may see a scene's title, place and cast."""
    if scene.listing is not None or turn.actor in scene.cast or turn.actor in scene.invited:
        return True
    return scene.ended is None and not scene.private


@command("+scenes [<page>]", needs=(logged_in,), aliases=("+scene/list",))
def running(turn: Turn, page: int = 1) -> None:
    """List the open scenes that are running now, and the private ones that you are in or invited to."""
    scenes = [scene for scene in turn.all(Scene) if _knows_of(turn, scene)]
    scenes.sort(key=lambda scene: (turn.actor not in scene.cast, -scene.id))
    paging = Page(page, len(scenes), "+scenes {}")
    shown = scene_table(turn, paging.of(scenes), "+scene") if scenes else ""
    turn.tell(lines(shown, paging.footer) or "No open scene is running. +scene/start begins one.")


@command("+scene [<scene:number>]", needs=(logged_in,), aliases=("+scene/info",))
def about(turn: Turn, scene: Numbered | None = None) -> None:
    """Show a scene's title, place, participants and summary: by default the one here, or your latest."""
    scene = scene or here_or_latest(turn)
    if not _knows_of(turn, scene):
        raise _not_shared(scene)
    pending = scene.ended is not None and scene.listing is None
    turn.tell(
        lines(_header(turn, scene), f"Yet to share it: {yet_to_share(turn, scene)}." if pending else "")
    )


@command("+scene/logs [<page>]", needs=(playing,), aliases=("+scene/mine",))
def own_logs(turn: Turn, page: int = 1) -> None:
    """List the scenes that you have taken part in."""
    paging = Page(page, turn.histories.count(PLAYED, turn.me.id), "+scene/logs {}")
    numbers = played(turn, turn.me.id, limit=paging.size, skip=paging.skip)
    if not (scenes := [scene for number in numbers if (scene := find_scene(turn, number))]):
        raise Refused("You have taken part in no scene yet. +scene/start begins one.")
    turn.tell(lines(scene_table(turn, scenes), paging.footer))


@command("+scene/shared [<page>]", needs=(logged_in,))
def shared_logs(turn: Turn, page: int = 1) -> None:
    """List the logs that their participants have shared with everyone."""
    paging = Page(page, shared_count(turn), "+scene/shared {}")
    if not (scenes := shared_scenes(turn, limit=paging.size, skip=paging.skip)):
        raise Refused("No log has been shared yet.")
    turn.tell(lines(scene_table(turn, scenes), paging.footer))


@command("+scene/log [<scene:number>[/<page>]]", needs=(logged_in,), aliases=("+scene/read",))
def read(turn: Turn, scene: Numbered | None = None, page: Verbatim = "1") -> None:
    """Read a log: by default the scene here, or your latest. `+scene/log 12/all` gives it in one piece."""
    scene = scene or here_or_latest(turn)
    if scene.listing is None and turn.actor not in scene.cast:
        raise _not_shared(scene)
    after = 0 if scene.listing is not None else scene.cast[turn.me.id].reads_after
    whole = page.lower() == "all"
    number, size = (1, _MOST_LINES_AT_ONCE) if whole else (whole_number(turn, page), _LINES_PER_PAGE)
    # One more than fits shows whether there is a next page, without counting a long log.
    found = turn.histories.page(
        LOG, scene.id, limit=size + 1, skip=(number - 1) * size, after=after, oldest_first=True
    )
    if number != 1 and not (number and found):
        raise Refused(f"Scene {scene.id} has no page {number}.")
    text = as_text(row.entry for row in audible(turn, scene, found[:size]))
    if whole and (len(found) > size or len(text) > _MOST_CHARACTERS_AT_ONCE):
        raise Refused(f"That log is too long to send at once. Read it in pages: +scene/log {scene.id}")
    top = _header(turn, scene) if number == 1 else heading(f"Scene {scene.id}, page {number}")
    late = "Its earlier part is only for those who were in it." if after and number == 1 else ""
    more = f"\n\nNext: {link(f'+scene/log {scene.id}/{number + 1}')}" if len(found) > size else ""
    turn.tell(f"{lines(top, late)}\n\n{text or 'There is nothing to read yet.'}{more}")
