"""+lfrp: saying that you are looking for roleplay, and for what kind."""

from collections.abc import Iterator
from functools import partial

import attrs

from throwdown.engine import (
    Character,
    Page,
    Prose,
    Turn,
    command,
    lines,
    link,
    logged_in,
    one_line,
    table,
)
from throwdown.features.moderation import PublicText
from throwdown.features.safety import blocked_by_name, for_display

_LONGEST_HOOK = 500


@attrs.frozen
class LookingForRp:
    id: int  # the character
    text: str = ""


def hook_of(turn: Turn, who: Character) -> str:
    """What they are looking for, as the actor may read it. A visitor reads none."""
    found = turn.find(LookingForRp, who.id)
    return found.text if found and turn.actor is not None and not blocked_by_name(turn, who) else ""


def looking_for_rp(turn: Turn) -> list[Character]:
    """Those who seem connected come first. An order by time would show whose characters are whose."""
    everyone = (turn.get(Character, key) for key in turn.keys(LookingForRp))
    return sorted(everyone, key=lambda one: (not turn.seems_online(one), one.name.casefold()))


@command("+lfrp [<text:what you are after|on|off>]", needs=(logged_in,), aliases=("+rp", "+lookingforrp"))
def looking_for_roleplay(turn: Turn, text: Prose = "") -> None:
    """Say that you are looking for roleplay: `+lfrp A bar fight, any evening`. It lasts until `+lfrp off`.

    It shows in `+where`, `+who`, `+finger` and `+lfrp/list`. Alone, it turns on or off, or shows your text.
    """
    earlier = turn.find(LookingForRp, turn.me.id)
    if earlier and earlier.text and text.lower() in ("", "on"):
        turn.tell(f"You are looking for roleplay: {earlier.text}\n+lfrp off stops that.")
    elif text.lower() == "off" or (earlier and not text):
        turn.delete(earlier)
        turn.tell("You are not looking for roleplay.")
    else:
        hook = "" if text.lower() == "on" else for_display(turn, one_line(text), _LONGEST_HOOK)
        turn.add(LookingForRp(turn.me.id, hook))
        turn.tell(f"You are looking for roleplay, and {'+lfrp/list' if hook else '+where'} shows it.")


@command("+lfrp/list [<page>]", needs=(logged_in,))
def list_looking(turn: Turn, page: int = 1) -> None:
    """List who is looking for roleplay, connected or not, and what they are after."""
    shown = Page(page, len(everyone := looking_for_rp(turn)), "+lfrp/list {}")
    rows = [
        (link(one.name, f"+finger {one.name}"), "on" * turn.seems_online(one), hook_of(turn, one))
        for one in shown.of(everyone)
    ]
    listing = lines(table(("Who", "", "Looking for"), rows), shown.footer)
    turn.tell(
        listing if rows else "Nobody is looking for roleplay. To be the first: +lfrp <what you are after>"
    )


def hook_texts(turn: Turn, who: Character) -> Iterator[PublicText]:
    if found := turn.find(LookingForRp, who.id):
        yield PublicText("lfrp", found.text, partial(turn.change, found, text=""))
