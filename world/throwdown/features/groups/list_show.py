"""+groups and +group."""

from throwdown.engine import (
    Page,
    Turn,
    command,
    excerpt,
    heading,
    lines,
    link,
    listed,
    logged_in,
    one_line,
    strong,
    table,
)
from throwdown.features.groups.lookup import NamedGroup, own_groups, visible_groups
from throwdown.features.groups.records import Access, Group
from throwdown.features.groups.views import GroupSummary, group_details, group_summaries

ACCESS = {Access.OPEN: "open", Access.INVITATION: "by invitation", Access.SECRET: "secret"}

_ABOUT = 80
_MEMBERS_ON_A_PAGE = 100
_MOST_INVITED_SHOWN = 100


@command("+groups [<page>]", needs=(logged_in,), aliases=("+group/list", "+factions"))
def list_groups(turn: Turn, page: int = 1) -> None:
    """List the groups: factions, crews and the like."""
    _list(
        turn, visible_groups(turn), page, "+groups {}", "There are no groups. +group/create <name> makes one."
    )


@command("+groups/mine [<page>]", needs=(logged_in,), aliases=("+group/mine",))
def list_mine(turn: Turn, page: int = 1) -> None:
    """List the groups that you are in, or are invited to."""
    _list(turn, own_groups(turn), page, "+groups/mine {}", "You are in no group. +groups lists them.")


def _list(turn: Turn, groups: list[Group], page: int, again: str, none: str) -> None:
    shown = Page(page, len(groups), again)
    rows = [_row(one) for one in group_summaries(turn, shown.of(groups))]
    turn.tell(
        lines(table(("Group", "Joining", "Members", "You", "About"), rows), shown.footer) if rows else none
    )


def _row(group: GroupSummary) -> tuple[object, ...]:
    you = group.rank or ("invited" if group.invited_by else "")
    about = one_line(excerpt(group.description, _ABOUT))
    return link(group.label, f"+group {group.label}"), ACCESS[group.access], group.size or "", you, about


@command("+group [<group>[=<page>]]", needs=(logged_in,), aliases=("+group/info", "+group/who"))
def show(turn: Turn, group: NamedGroup | None = None, page: int = 1) -> None:
    """Read about a group, and see its members and their ranks."""
    if group is None:
        list_groups.run(turn)
        return
    details = group_details(turn, group)
    about = details.summary
    shown = Page(page, len(details.members), f"+group {about.label}={{}}", _MEMBERS_ON_A_PAGE)
    rows = [(link(one.name, f"+finger {one.name}"), one.rank) for one in shown.of(details.members)]
    invited, more = details.invited[:_MOST_INVITED_SHOWN], len(details.invited) - _MOST_INVITED_SHOWN
    turn.tell(
        lines(
            heading(f"{about.label}, {ACCESS[about.access]}"),
            about.description,
            f"{strong('Ranks, from the lowest:')} {', '.join(details.ranks)}" if details.ranks else "",
            table(("Member", "Rank"), rows) if rows else "",
            f"{strong('Invited:')} {listed([*invited, f'{more} more'] if more > 0 else invited)}"
            if invited
            else "",
            about.invited_by and f"{about.invited_by} has invited you: {link(f'+group/join {about.label}')}",
            shown.footer,
        )
    )
