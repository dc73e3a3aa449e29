"""What a player tells others about a character."""

from collections.abc import Sequence
from typing import ClassVar

import attrs

from throwdown.engine import (
    Character,
    Count,
    Prose,
    Refused,
    Title,
    Turn,
    choose_word,
    command,
    fold,
    logged_in,
    playing,
)
from throwdown.features.accounts import free_name
from throwdown.features.safety import blocked_by_name, for_display

_LONGEST_LABEL = 40


@attrs.frozen
class PeopleLimits:
    SECTION: ClassVar[str] = "community"
    profile_fields: Count
    aliases: Count
    watches: Count


@attrs.frozen
class Profile:
    """Only a character who has set something has one."""

    id: int
    pronouns: str = ""
    doing: str = ""
    fields: dict[str, str] = attrs.Factory(dict)
    shows_time: bool = False
    watchable: bool = True


_BLANK = Profile(0)


def profile_of(turn: Turn, character: Character) -> Profile:
    return turn.find(Profile, character.id) or _BLANK


def shown_profile(turn: Turn, character: Character) -> Profile:
    """Blank for someone whom the actor has blocked."""
    return _BLANK if blocked_by_name(turn, character) else profile_of(turn, character)


def update_profile(turn: Turn, **changes: object) -> None:
    turn.change(turn.find(Profile, turn.me.id) or turn.add(Profile(turn.me.id)), **changes)


def set_aliases(turn: Turn, player: Character, aliases: Sequence[str]) -> Character:
    """Replace a player's aliases. Each must be as good and as free as a new name."""
    if len(aliases) > (most := turn.settings(PeopleLimits).aliases):
        raise Refused(f"That is {len(aliases)} aliases, and the limit is {most}.")
    names = {fold(name): name for name in (free_name(turn, typed, owner=player) for typed in aliases)}
    if fold(player.name) in names:
        raise Refused(f"{player.name} is the name already, so it cannot be an alias too.")
    return turn.change(player, aliases=tuple(names.values()))


@command("@doing [<text>]", needs=(logged_in,))
def doing(turn: Turn, text: Title = "") -> None:
    """Set a short line to show beside your name in `WHO`, which anyone can read. Alone, clear it."""
    update_profile(turn, doing=for_display(turn, text))
    turn.tell("Doing set." if text else "Doing cleared.")


@command("+pronouns [<text>]", needs=(logged_in,), aliases=("@pronouns",))
def pronouns(turn: Turn, text: Title = "") -> None:
    """Set the pronouns that `+who` and `+finger` show, such as she/her. Alone, clear them."""
    update_profile(turn, pronouns=for_display(turn, text, _LONGEST_LABEL))
    turn.tell(f"Pronouns set: {text}" if text else "Pronouns cleared.")


@command("+finger/set <field>=[<text>]", needs=(playing,), aliases=("+profile/set",))
def set_field(turn: Turn, field: str, text: Prose = "") -> None:
    """Put a field of your choosing in your profile, or with no text, take it out.

    For example: `+finger/set Hooks=Owes money to everyone on Deck Four.`
    """
    if fold(field) == "pronouns":
        pronouns.run(turn, " ".join(text.split()))
        return
    limits, fields = turn.settings(PeopleLimits), dict(profile_of(turn, turn.me).fields)
    if text:
        label = next((one for one in fields if fold(one) == fold(field)), field[0].upper() + field[1:])
        fields[for_display(turn, label, _LONGEST_LABEL)] = for_display(turn, text)
        if len(fields) > limits.profile_fields:
            raise Refused(f"A profile has at most {limits.profile_fields} fields. Clear one first.")
    else:
        del fields[label := choose_word(field, fields, "field")]
    update_profile(turn, fields=fields)
    turn.tell(f"{label} set." if text else f"{label} cleared.")
