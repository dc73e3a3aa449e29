"""+glance and +shortdesc."""

import attrs

from throwdown.engine import (
    Character,
    Page,
    Title,
    Turn,
    command,
    excerpt,
    find_nearby,
    lines,
    link,
    logged_in,
    playing,
    whole_number,
)
from throwdown.features.moderation import PublicText
from throwdown.features.places import place_of
from throwdown.features.safety import blocked_by_name, for_display


@attrs.frozen
class ShortDescription:
    id: int  # the character
    text: str


def at_a_glance(turn: Turn, who: Character) -> str:
    """As the actor may read it: the short description, or else the start of the long one."""
    if blocked_by_name(turn, who):
        return ""
    short = turn.find(ShortDescription, who.id)
    return short.text if short else excerpt(who.description[:1000])


def _line(turn: Turn, who: Character) -> str:
    place, text = place_of(turn, who) if who.room == turn.place else "", at_a_glance(turn, who)
    return link(who.name, f"look {who.name}") + (place and f", at {place}") + (text and f": {text}")


@command("+glance [<which:name or page>]", needs=(logged_in,), aliases=("glance",), yields_to_exits=True)
def glance(turn: Turn, which: str = "1") -> None:
    """See everyone in the room, a line each. `+shortdesc` sets yours."""
    if which.isdecimal():
        people = turn.visible_in(turn.place)
        page = Page(whole_number(turn, which), len(people), "+glance {}")
        turn.tell(lines(*(_line(turn, one) for one in page.of(people)), page.footer) or "Nobody is here.")
    else:
        turn.tell(_line(turn, find_nearby(turn, which)))


@command("+shortdesc [<text>]", needs=(playing,), aliases=("@shortdesc", "shortdesc"))
def set_short(turn: Turn, text: Title = "") -> None:
    """Set the line that `+glance` shows: `+shortdesc A tall woman in a wet coat.` Alone, show yours."""
    if text := text.removeprefix("me=").lstrip():  # as other servers have it
        turn.add(ShortDescription(turn.me.id, for_display(turn, text)))
    turn.tell(f"At a glance, people see: {_line(turn, turn.me)}")


@command("+shortdesc/clear", needs=(playing,))
def clear_short(turn: Turn) -> None:
    """Have `+glance` show the start of your description again."""
    turn.delete(turn.find(ShortDescription, turn.me.id))
    turn.tell("Short description cleared.")


def short_texts(turn: Turn, who: Character) -> list[PublicText]:
    found = turn.find(ShortDescription, who.id)
    return [PublicText("shortdesc", found.text, lambda: turn.delete(found))] if found else []
