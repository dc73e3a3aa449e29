"""Whether the world files still fit the sheets, at a start or a reload."""

from collections import defaultdict
from collections.abc import Iterator

import attrs

from throwdown.engine import (
    Character,
    DataLoaded,
    Power,
    Problems,
    Refused,
    Role,
    Thing,
    Turn,
    command,
    counted,
    lines,
    listed,
)
from throwdown.features.rooms.map_loader import Map
from throwdown.features.sheets.model import (
    LooseGear,
    OwnSheet,
    RulesReloaded,
    SheetDraft,
    StartingSheet,
    rulebook,
)
from throwdown.features.sheets.storage import own_sheet
from throwdown.rules.book import GEAR_FILE, RULES_FILE, SKILLS_FILE
from throwdown.rules.sheet import (
    RulebookEntry,
    entries_in,
    entries_of_gear,
    entries_used,
    newcomer_sheet,
    without_missing,
)

RELOAD = Power("reload the world files", Role.ADMIN)

_MOST_NAMED = 10
_FILES = {"gear": GEAR_FILE, "rank": RULES_FILE, "clearance": RULES_FILE}


@attrs.frozen
class RulebookNames:
    """What the rulebook held when it was last loaded. Sheets need checking only if some of it has gone."""

    id: int
    entries: frozenset[RulebookEntry]


@command("@reload", needs=(RELOAD,))
def reload(turn: Turn) -> None:
    """Read the game's world files again. If they have mistakes, you see them all and nothing changes.

    Settings are read by @restart. Rooms are made from rooms.toml only when a game is new.
    """
    before, rooms = rulebook(turn), turn.data(Map)
    try:
        turn.reload_data()
    except Problems as problems:
        found = counted(len(problems.lines), "mistake")
        raise Refused(
            lines(f"Nothing was reloaded. The world files have {found}:", *problems.lines)
        ) from None
    turn.emit_event(RulesReloaded(before))
    turn.tell("The world files are reloaded.")
    if turn.data(Map) != rooms:
        turn.tell("rooms.toml changes no room once a game has begun. Build here, or use throwdown import.")


def check_fit(turn: Turn, _: DataLoaded) -> None:
    _renew_starting_sheet(turn)
    old, new = turn.find(RulebookNames, 0), RulebookNames(0, frozenset(entries_in(rulebook(turn))))
    if old and (gone := old.entries - new.entries):
        _require_unused(turn, gone)
        for draft in list(turn.all(SheetDraft)):
            turn.change(draft, sheet=without_missing(rulebook(turn), draft.sheet))
    if old != new:
        turn.add(new)


def _renew_starting_sheet(turn: Turn) -> None:
    """A change to the newcomers' archetype is for those yet to come. Everyone else keeps what they had."""
    old, new = turn.find(StartingSheet, 0), StartingSheet(0, newcomer_sheet(rulebook(turn)))
    if old == new:
        return
    for character in turn.all(Character) if old else ():
        # An owner's unused sheet must not stand in the way of replacing the starter world.
        if character.role not in (Role.GUEST, Role.OWNER) and not turn.find(OwnSheet, character.id):
            turn.add(own_sheet(turn, character.id))
    turn.add(new)


def _uses(turn: Turn) -> Iterator[tuple[str, set[RulebookEntry]]]:
    for own in turn.all(OwnSheet):
        user = turn.get(Character, own.id)
        yield (
            user.name if user.account is not None else f"the NPC {user.name} (#{user.id})",
            entries_used(own.sheet),
        )
    for loose in turn.all(LooseGear):
        if thing := turn.find(Thing, loose.id):
            yield f"a dropped {thing.name} (#{thing.id})", entries_of_gear(loose.gear)


def _require_unused(turn: Turn, gone: frozenset[RulebookEntry]) -> None:
    users = defaultdict[RulebookEntry, list[str]](list)
    for user, entries in _uses(turn):
        for entry in entries & gone:
            users[entry].append(user)
    if users:
        raise Problems(*(_in_use(entry, sorted(names)) for entry, names in sorted(users.items())))


def _in_use(entry: RulebookEntry, users: list[str]) -> str:
    noun, name = entry
    more = [f"{len(users) - _MOST_NAMED:,} more"] if users[_MOST_NAMED:] else []
    return (
        f'{_FILES.get(noun, SKILLS_FILE)}: {noun} "{name}" is missing, but is used by '
        f"{listed(users[:_MOST_NAMED] + more)}. Put it back until nobody uses it."
    )
