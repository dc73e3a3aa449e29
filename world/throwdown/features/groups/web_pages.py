"""Groups on the portal."""

from throwdown.engine import Page, Registry, Turn, playing
from throwdown.features.groups.lookup import find_group, visible_groups
from throwdown.features.groups.views import GroupDetails, group_details, group_summaries


def groups(turn: Turn, page: int = 1) -> dict[str, object]:
    shown = Page(page, len(visible := visible_groups(turn)), "")
    return {"groups": group_summaries(turn, shown.of(visible)), "shown": shown}


def group(turn: Turn, name: str) -> GroupDetails:
    return group_details(turn, find_group(turn, name, whole=True))


def add_pages(registry: Registry) -> None:
    registry.view("/groups", groups, "groups.html", needs=(playing,), nav="Groups", order=60)
    registry.view("/groups/<name>", group, "group.html", needs=(playing,))
