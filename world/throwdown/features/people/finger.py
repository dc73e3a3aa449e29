"""One character at a glance."""

import attrs

from throwdown.engine import (
    Character,
    Player,
    Role,
    Turn,
    command,
    heading,
    lines,
    signed,
    spelt_out,
    strong,
    visiting,
)
from throwdown.features.accounts import LoggedOut
from throwdown.features.people.clocks import clock
from throwdown.features.people.profiles import profile_of
from throwdown.features.people.where import Seeking
from throwdown.features.safety import has_blocked, limits_of


@attrs.frozen
class LastSeen:
    id: int
    when: float


def note_departure(turn: Turn, event: LoggedOut) -> None:
    if event.last_link and not event.character.hidden:
        turn.add(LastSeen(event.character.id, turn.now))


@command("+finger [<who>]", needs=(visiting,), aliases=("+profile",))
def finger(turn: Turn, who: Player | None = None) -> None:
    """Read a character's profile: their pronouns, when they were last on, their limits and more."""
    who = who or turn.me
    profile = profile_of(turn, who)
    facts = [
        ("Alias", ", ".join(who.aliases)),
        ("Role", who.role.label if who.role is not Role.PLAYER else ""),
        ("Status", _status(turn, who)),
        ("Local time", clock(turn, turn.preferences(who).time_zone) if profile.shows_time else ""),
    ]
    if not has_blocked(turn, turn.me, who):
        facts += [("Pronouns", profile.pronouns), ("Doing", profile.doing), ("Limits", limits_of(turn, who))]
        facts += profile.fields.items()
    shown = (signed(f"{strong(label + ':')} {text}", who.name) for label, text in facts if text)
    turn.tell(lines(heading(who.name), *shown))


def _status(turn: Turn, who: Character) -> str:
    if turn.seems_online(who):
        seeking = ", looking for roleplay" if turn.find(Seeking, who.id) else ""
        return f"connected, idle for {spelt_out(turn.idle_seconds(who))}{seeking}"
    seen = turn.find(LastSeen, who.id)
    return f"last on {spelt_out(turn.now - seen.when)} ago" if seen else "not connected"
