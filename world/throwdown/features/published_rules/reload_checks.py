"""Whether new world files still fit the sheets and the open fights."""

from collections import defaultdict
from collections.abc import Iterator

import attrs

from throwdown.engine import (
    DataLoaded,
    Problems,
    Thing,
    Turn,
)
from throwdown.features.conflict import Conflict, hold_fights
from throwdown.features.published_rules.model import LooseGear, rulebook
from throwdown.features.sheets import BeforeRulesChange, SheetDraft, sheet_of, sheets_in_use, still_in_use
from throwdown.rulesets.published.book import GEAR_FILE, RULES_FILE, SKILLS_FILE, Rulebook
from throwdown.rulesets.published.ruleset import PublishedRules
from throwdown.rulesets.published.sheet import (
    RulebookEntry,
    entries_in,
    entries_of_gear,
    entries_used,
    without_missing,
)

_FILES = {"gear": GEAR_FILE, "rank": RULES_FILE, "clearance": RULES_FILE}


@attrs.frozen
class RulebookNames:
    """What the rulebook held when it was last loaded. Sheets need checking only if some of it has gone."""

    id: int
    entries: frozenset[RulebookEntry]


def check_fit(turn: Turn, _: DataLoaded) -> None:
    old, new = turn.find(RulebookNames, 0), RulebookNames(0, frozenset(entries_in(rulebook(turn))))
    if old and (gone := old.entries - new.entries):
        _require_unused(turn, gone)
        for draft in list(turn.all(SheetDraft)):
            turn.change(draft, sheet=without_missing(rulebook(turn), draft.sheet))
    if old != new:
        turn.add(new)


def _uses(turn: Turn) -> Iterator[tuple[str, set[RulebookEntry]]]:
    yield from ((user, entries_used(sheet)) for user, sheet in sheets_in_use(turn))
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
    return still_in_use(_FILES.get(noun, SKILLS_FILE), f'{noun} "{name}"', users)


def hold_rules(turn: Turn, event: BeforeRulesChange) -> None:
    before = event.before
    assert isinstance(before, PublishedRules)
    hold_fights(
        turn, lambda fight: _rules_of(turn, before.book, fight) != _rules_of(turn, rulebook(turn), fight)
    )


def _rules_of(turn: Turn, book: Rulebook, fight: Conflict) -> list[object]:
    """Every entry that the rest of a fight could depend on."""
    sheets = [sheet_of(turn, who) for who in fight.parties]
    gear = [book.gear.get(piece.kind) for sheet in sheets for piece in sheet.gear]
    skills = [book.basics.dodge, book.basics.strength, *(move.skill for move in fight.standing)]
    return [
        *(book.basics, book.wounds, book.ranks, book.clearances, *gear),
        *map(book.skills.get, skills),
        *(book.traits.get(trait) for sheet in sheets for trait in sheet.traits),
        *(book.abilities[name] for kind in gear if kind for name in kind.abilities),
    ]
