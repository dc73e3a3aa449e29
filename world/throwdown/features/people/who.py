"""Who is connected."""

from throwdown.engine import (
    Character,
    Page,
    Role,
    Turn,
    anyone,
    brief,
    check_length,
    command,
    counted,
    fold,
    lines,
    link,
    logged_in,
    table,
)
from throwdown.features.accounts import LONGEST_NAME, connected_since
from throwdown.features.people.profiles import shown_profile
from throwdown.features.people.where import LookingForRp

_PAGE_SIZE = 100


def _total(page: Page) -> str:
    return lines(f"{counted(page.total or 0, 'player')} connected.", page.footer)


@command("WHO [<which:page or name>]", needs=(anyone,))
def who(turn: Turn, which: str = "1") -> None:
    """List who is connected, or those whose names start as you give. It works before you log in."""
    online, numbered = turn.online(), which.isdecimal() and len(which) < 10
    if not numbered:
        check_length(len(which), LONGEST_NAME, "a name")
        online = [one for one in online if fold(one.name).startswith(fold(which))][:_PAGE_SIZE]
    shown = Page(int(which) if numbered else 1, len(online), "WHO {}", _PAGE_SIZE)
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


@command("+who [<page>]", needs=(logged_in,))
def who_in_full(turn: Turn, page: int = 1) -> None:
    """List who is connected by name, with their pronouns, who is staff and who is looking for roleplay."""
    online = sorted(turn.online(), key=lambda one: fold(one.name))
    shown = Page(page, len(online), "+who {}", _PAGE_SIZE)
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
