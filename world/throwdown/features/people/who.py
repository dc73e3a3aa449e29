"""Who is connected."""

from throwdown.engine import (
    Character,
    Page,
    Role,
    Turn,
    anyone,
    brief,
    command,
    counted,
    fold,
    lines,
    link,
    logged_in,
    table,
)
from throwdown.features.accounts import connected_since
from throwdown.features.people.lfrp import LookingForRp
from throwdown.features.people.online import PAGE_SIZE, online_by
from throwdown.features.people.profiles import shown_profile


def _total(page: Page) -> str:
    return lines(f"{counted(page.total or 0, 'player')} connected.", page.footer)


@command("WHO [<which:page or name>]", needs=(anyone,), aliases=("DOING",))
def who(turn: Turn, which: str = "1") -> None:
    """List who is connected, or those whose names start as you give. It works before you log in."""
    online, page = online_by(turn, which)
    shown = Page(page, len(online), "WHO {}", PAGE_SIZE)
    rows = (
        (
            one.name,
            brief(turn.now - connected_since(turn, one)),
            brief(turn.idle_seconds(one)),
            shown_profile(turn, one).doing,
        )
        for one in shown.of(online)
    )
    turn.tell(lines(table(("Name", "On for", "Idle", "Doing"), rows), _total(shown)))


@command("+who [<which:page or name>]", needs=(logged_in,))
def who_in_full(turn: Turn, which: str = "1") -> None:
    """List who is connected by name, with their pronouns, who is staff and who is looking for roleplay."""
    online, page = online_by(turn, which)
    online.sort(key=lambda one: fold(one.name))
    shown = Page(page, len(online), "+who {}", PAGE_SIZE)
    headers = ("Name", "Pronouns", "Idle", "Notes", "Doing")
    turn.tell(lines(table(headers, (_row(turn, one) for one in shown.of(online))), _total(shown)))


def _row(turn: Turn, one: Character) -> tuple[str, ...]:
    profile = shown_profile(turn, one)
    notes = (
        one.role.label if one.role > Role.PLAYER else "",
        "hidden" if one.hidden else "",
        "wants RP" if turn.find(LookingForRp, one.id) else "",
    )
    name = link(one.name, f"+finger {one.name}") + (f" ({one.aliases[0]})" if one.aliases else "")
    return (
        name,
        profile.pronouns,
        brief(turn.idle_seconds(one)),
        ", ".join(filter(None, notes)),
        profile.doing,
    )
