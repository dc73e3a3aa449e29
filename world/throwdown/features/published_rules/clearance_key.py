"""A clearance as a key in a lock. It admits the clearances above it too."""

from throwdown.engine import NOBODY, Audience, Character, Role, Turn, fold
from throwdown.features.locks import Fit, KeyKind, LockKey
from throwdown.features.published_rules.lookup import find_clearance
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import ruleset, sheet_of


def _cleared(turn: Turn, key: LockKey, among: Audience) -> Audience:
    rules = ruleset(turn)
    if key.value not in rules.clearances:
        return NOBODY
    enough = rules.clearances[rules.clearances.index(key.value) :]
    return frozenset(
        who
        for who in among
        if turn.get(Character, who).role is not Role.GUEST and rules.clearance(sheet_of(turn, who)) in enough
    )


def _fault(turn: Turn, key: LockKey) -> str:
    return "" if key.value in ruleset(turn).clearances else f'rules.toml has no clearance "{key.value}"'


CLEARANCE = KeyKind(
    "clearance",
    find=lambda turn, typed: LockKey("clearance", find_clearance(turn, typed)),
    holders=_cleared,
    written=lambda _, key: str(key.value),
    noun=lambda turn: rulebook(turn).words.clearance,
    fit=lambda turn, word: Fit.RESERVED if fold(word) in map(fold, ruleset(turn).clearances) else Fit.NONE,
    choices=lambda turn: ruleset(turn).clearances,
    fault=_fault,
)
