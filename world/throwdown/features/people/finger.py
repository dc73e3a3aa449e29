"""One character at a glance."""

import attrs

from throwdown.engine import (
    DAY,
    FIRST_PAGE,
    HOUR,
    Character,
    Page,
    PageNumber,
    Player,
    Role,
    Turn,
    command,
    heading,
    lines,
    logged_in,
    spelt_out,
    strong,
    text_size,
)
from throwdown.features.groups import groups_of
from throwdown.features.people.lfrp import LookingForRp, hook_of
from throwdown.features.people.profiles import shown_profile
from throwdown.features.people.timezone import clock
from throwdown.features.safety import limits_of


@attrs.frozen
class LastSeen:
    """When a character was last on. It is shown in days: a finer time would reveal alts or hidden staff."""

    id: int
    when: float


def note_seen(turn: Turn, character: Character) -> None:
    earlier = turn.find(LastSeen, character.id)
    if not character.hidden and (earlier is None or turn.now - earlier.when > HOUR):
        turn.add(LastSeen(character.id, turn.now))


@command("+finger [<who>][=<page>]", needs=(logged_in,), aliases=("+profile",))
def finger(turn: Turn, who: Player | None = None, page: PageNumber = FIRST_PAGE) -> None:
    """Read a character's profile: their pronouns, when they were last on, their limits and more."""
    who = who or turn.me
    profile = shown_profile(turn, who)
    facts = _labelled(
        ("Pronouns", profile.pronouns),
        ("Alias", ", ".join(who.aliases)),
        ("Role", who.role.label if who.role is not Role.PLAYER else ""),
        ("Groups", ", ".join(f"{label} ({rank})" for label, rank in groups_of(turn, who))),
        ("Status", status_of(turn, who)),
        ("Local time", clock(turn, turn.preferences_of(who).time_zone) if profile.shows_time else ""),
        ("Doing", profile.doing),
        ("Looking for", hook_of(turn, who)),
    )
    fields = [("Limits", limits_of(turn, who)), *profile.fields.items()]
    shown = Page(page, len(fields), f"+finger {who.name}={{}}", len(fields))
    # Under a heading of its own, a field called Role cannot pass for the real one.
    own = turn.signed(_labelled(*shown.of(fields, lambda field: text_size(field[1]))), who.name)
    turn.tell(lines(heading(who.name), facts, own and heading("In their own words"), own, shown.footer))


def _labelled(*fields: tuple[str, str]) -> str:
    return lines(*(f"{strong(label + ':')} {text}" for label, text in fields if text))


def status_of(turn: Turn, who: Character) -> str:
    if turn.seems_online(who):
        seeking = ", looking for roleplay" if turn.find(LookingForRp, who.id) else ""
        return f"connected, idle for {spelt_out(turn.idle_seconds(who))}{seeking}"
    if (seen := turn.find(LastSeen, who.id)) is None:
        return "not connected"
    away = turn.now - seen.when
    return f"last on {spelt_out(away) if away >= DAY else 'less than a day'} ago"
