"""Listing scenes, and reading their logs."""

from collections.abc import Iterable, Sequence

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
    read_position,
    table,
)
from throwdown.features.scenes.default_scene import scene_to_read
from throwdown.features.scenes.membership import knows_of, runners_of
from throwdown.features.scenes.model import PLAYED, Scene
from throwdown.features.scenes.public import shared_count, shared_scenes
from throwdown.features.scenes.recall import (
    RECALL_BYTES,
    as_seen,
    as_text,
    entries_after,
    first_readable,
    log_page,
)
from throwdown.features.scenes.share import yet_to_share
from throwdown.features.scenes.storage import Numbered, current_name, find_scene, played
from throwdown.features.scenes.unread import mark_read

_LINES_PER_PAGE, _MOST_LINES_AT_ONCE = 40, 2000


def _cast(turn: Turn, scene: Scene) -> list[str]:
    """The names of a scene's cast: as they are now, or if it has ended, as its poses have them."""
    return [current_name(turn, scene, key) for key in scene.cast] if scene.ended is None else scene.names


def _state(scene: Scene) -> str:
    if scene.ended is None:
        return ("private" if scene.private else "open") + (", slow" if scene.slow else "")
    return "taken down" if scene.taken_down else "ended" if scene.listing is None else "shared"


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
        f"Tags: {', '.join(link(tag, f'+scene/tagged {tag}') for tag in scene.tags)}" if scene.tags else "",
    )


def _not_shared(scene: Scene) -> Refused:
    return Refused(f"Scene {scene.id} is for its participants alone, until all of them share it.")


@command("+scenes [<page>]", needs=(logged_in,), aliases=("+scene/list",))
def running(turn: Turn, page: int = 1) -> None:
    """List the open scenes that are running now, and the private ones that you are in or invited to."""
    scenes = [scene for scene in turn.all(Scene) if knows_of(turn, scene)]
    scenes.sort(key=lambda scene: (turn.actor not in scene.cast, -scene.id))
    paging = Page(page, len(scenes), "+scenes {}")
    shown = scene_table(turn, paging.of(scenes), "+scene") if scenes else ""
    turn.tell(lines(shown, paging.footer) or "No open scene is running. +scene/start begins one.")


@command("+scene [<scene:number>]", needs=(logged_in,), aliases=("+scene/info",))
def about(turn: Turn, scene: Numbered | None = None) -> None:
    """Show a scene's title, place, participants and summary: by default the one here, or your latest."""
    scene = scene or scene_to_read(turn)
    if not knows_of(turn, scene):
        raise _not_shared(scene)
    pending = scene.ended is not None and scene.listing is None
    runners = runners_of(turn, scene) if scene.listing is None or turn.actor in scene.cast else ()

    def names(label: str, keys: Iterable[int]) -> str:
        return (
            f"{label} {found}."
            if (found := listed(current_name(turn, scene, key) for key in sorted(keys)))
            else ""
        )

    turn.tell(
        lines(
            _header(turn, scene),
            names("Run by", runners),
            names("Watched by", scene.watchers),
            f"Staff took it down: {scene.taken_down}"
            if scene.taken_down and turn.actor in scene.cast
            else "",
            f"Yet to share it: {waiting}." if pending and (waiting := yet_to_share(turn, scene)) else "",
        )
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
    scene = scene or scene_to_read(turn)
    following = turn.actor in scene.cast or turn.actor in scene.watchers or turn.actor in scene.invited
    if (after := first_readable(turn, scene)) is None or not (following or scene.listing is not None):
        raise _not_shared(scene)
    whole = page.lower() == "all"
    paging = Page(
        1 if whole else read_position(turn, page), None, f"+scene/log {scene.id}/{{}}", _LINES_PER_PAGE
    )
    if whole:
        stretch = entries_after(turn, scene.id, 0, limit=_MOST_LINES_AT_ONCE, room=RECALL_BYTES)
        if stretch.more:
            raise Refused(f"That log is too long to send at once. Read it in pages: +scene/log {scene.id}")
    rows = stretch.rows if whole else log_page(turn, scene.id, paging)
    first = not paging.skip
    top = _header(turn, scene) if first else heading(f"Scene {scene.id}, page {paging.position}")
    late = "Its earlier part is only for those who were in it." if after and first else ""
    text = as_text(row.entry for row in rows) or ("There is nothing to read yet." if first else "")
    turn.tell("\n\n".join(filter(None, (lines(top, late), text, paging.footer))))
    if rows:
        mark_read(turn, scene, turn.me.id, rows[-1].id)
