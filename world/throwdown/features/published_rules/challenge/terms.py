"""What each side of a challenge brings to it."""

import attrs

from throwdown.engine import Turn
from throwdown.features.conflict import Conflict, ConflictSettings, Move
from throwdown.features.dice import dice_hidden
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import sheet_of
from throwdown.rulesets.published.challenge import prospects
from throwdown.rulesets.published.fingers import Prospects
from throwdown.rulesets.published.totals import Side, edge


@attrs.frozen
class ChallengeTerms:
    attack: Side
    defence: Side
    feat: str = ""
    difficulty: int = 0
    changed_late: bool = False  # the defender has had their one change after the aggressor's throw
    edge: int = 0  # the aggressor's, or if negative, the defender's


def edge_on(turn: Turn) -> bool:
    return rulebook(turn).options.edge and turn.settings(ConflictSettings).dice


def edge_between(turn: Turn, aggressor: int, attack: Side, defender: int, defence: Side) -> int:
    if not edge_on(turn):
        return 0
    return edge(
        rulebook(turn), sheet_of(turn, aggressor), attack.skill, sheet_of(turn, defender), defence.skill
    )


def side_as_told(turn: Turn, who: int, side: Side) -> Side:
    return attrs.evolve(side, hidden=dice_hidden(turn, who))


def sides(conflict: Conflict, move: Move) -> tuple[Side, Side]:
    """The aggressor's and the defender's, with the edge and any GM's bonuses."""
    terms = move.read(ChallengeTerms)
    both = {move.actor: terms.attack, move.opponent: terms.defence}
    if terms.edge:
        ahead = move.actor if terms.edge > 0 else move.opponent
        both[ahead] = both[ahead].plus("edge", abs(terms.edge))
    for bonus in conflict.bonuses:
        if bonus.who in both:
            both[bonus.who] = both[bonus.who].plus(bonus.label, bonus.amount)
    return both[move.actor], both[move.opponent]


def prospects_of(turn: Turn, conflict: Conflict, move: Move) -> Prospects:
    attack, defence = sides(conflict, move)
    return prospects(
        rulebook(turn), sheet_of(turn, move.actor), attack, sheet_of(turn, move.opponent), defence
    )
