"""What each side of a challenge brings to it."""

import attrs

from throwdown.engine import Turn
from throwdown.features.conflict import Conflict, Move
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import sheet_of
from throwdown.rulesets.published.challenge import prospects
from throwdown.rulesets.published.fingers import Prospects
from throwdown.rulesets.published.totals import Side


@attrs.frozen
class ChallengeTerms:
    attack: Side
    defence: Side
    feat: str = ""
    difficulty: int = 0
    changed_late: bool = False  # the defender has had their one change after the aggressor's throw


def sides(conflict: Conflict, move: Move) -> tuple[Side, Side]:
    """The aggressor's and the defender's, with any GM's bonuses."""
    terms = move.read(ChallengeTerms)
    both = {move.actor: terms.attack, move.opponent: terms.defence}
    for bonus in conflict.bonuses:
        if bonus.who in both:
            both[bonus.who] = both[bonus.who].plus(bonus.label, bonus.amount)
    return both[move.actor], both[move.opponent]


def prospects_of(turn: Turn, conflict: Conflict, move: Move) -> Prospects:
    attack, defence = sides(conflict, move)
    return prospects(
        rulebook(turn), sheet_of(turn, move.actor), attack, sheet_of(turn, move.opponent), defence
    )
