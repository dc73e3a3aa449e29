"""What each side of a challenge brings to it."""

import attrs

from throwdown.features.conflict.records import Conflict, Move
from throwdown.rules.book import Rulebook
from throwdown.rules.challenge import prospects
from throwdown.rules.fingers import Prospects
from throwdown.rules.totals import Side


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


def prospects_of(book: Rulebook, conflict: Conflict, move: Move) -> Prospects:
    attack, defence = sides(conflict, move)
    return prospects(book, conflict.sheets[move.actor], attack, conflict.sheets[move.opponent], defence)
