"""What +odds says of a roll."""

from fractions import Fraction
from math import ceil

from throwdown.chance import percent
from throwdown.engine import Turn, lines, table
from throwdown.expressions import Distribution
from throwdown.features.dice.model import RollRequest, StatDice
from throwdown.features.dice.rules import dice_rules

_MOST_ROWS = 21
_RARE = Fraction(1, 1000)  # a table leaves out the totals at each end that are rarer than this together
_MOST_ROLLS_COUNTED = 10**15


def chances(turn: Turn, request: RollRequest) -> str:
    rules, dice, goal = dice_rules(turn), request.dice, request.goal
    if request.rival and request.theirs:
        theirs = rules.dice(turn, request.rival, request.theirs)
        chance = dice.results().chance_to_beat(theirs.results(), goal.target if goal else None)
        meets = f" meets {goal.label} and" if goal else ""
        return f"{dice.label}{meets} beats {request.rival.name}'s {theirs.label}: {percent(chance)}."
    if goal is None:
        return rules.outlook(turn, request) or _outlook(dice, dice.odds())
    odds = dice.results()
    chance = odds.chance(goal.target)
    ways = f", or {int(chance * odds.rolls):,} of {odds.rolls:,} rolls" * (odds.rolls < _MOST_ROLLS_COUNTED)
    return f"{dice.label} meets {goal.label}: {percent(chance)}{ways}."


def _outlook(dice: StatDice, odds: Distribution) -> str:
    average = f"{float(odds.mean):.2f}".rstrip("0").removesuffix(".")
    summary = f"{dice.label} gives {min(odds.ways)} to {max(odds.ways)}, and {average} on average."
    if dice.bands:
        edges = [band.least for band in dice.bands[1:]]
        spans = zip(dice.bands, [None, *edges], [*(edge - 1 for edge in edges), None], strict=True)
        rows = [[band.name, percent(odds.chance(least, most))] for band, least, most in spans]
        return lines(summary, table(["Outcome", "Chance"], rows))
    return lines(summary, table(["Total", "Exactly", "At least"], _totals(odds)))


def _totals(odds: Distribution) -> list[list[str]]:
    rolls, rows = odds.rolls, []
    left, rare = rolls, int(rolls * _RARE)
    for total, ways in odds.ways.items():
        if left > rare and rolls - left + ways > rare:
            rows.append((total, ways, left))
        left -= ways
    return [
        [str(total), percent(Fraction(ways, rolls)), percent(Fraction(at_least, rolls))]
        for total, ways, at_least in rows[:: ceil(len(rows) / _MOST_ROWS)]
    ]
