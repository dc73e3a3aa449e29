"""The game's own rules, and rolling by them."""

import attrs

from throwdown.engine import Character, Turn, choose_word
from throwdown.expressions import ExpressionError
from throwdown.features.conflict import Conflict, Move, Reveal
from throwdown.features.dice import OutcomeBand, StatDice, Thrown, dice_hidden, record
from throwdown.features.sheets import may_read_all, ruleset, sheet_of
from throwdown.rulesets.custom.book import CustomBook, Formula, SheetField
from throwdown.rulesets.custom.rolls import StatRoll, stat_roll
from throwdown.rulesets.custom.ruleset import CustomRules
from throwdown.rulesets.custom.sheet import scope


def book_of(turn: Turn) -> CustomBook:
    rules = ruleset(turn)
    assert isinstance(rules, CustomRules)
    return rules.book


def find_field(turn: Turn, typed: str) -> SheetField:
    fields = book_of(turn).fields
    return fields[choose_word(typed, fields, "field")]


def roll_of(turn: Turn, who: int, stats: str) -> StatRoll:
    book = book_of(turn)
    return stat_roll(book, sheet_of(turn, who), book.stats_in(stats))


def with_bonuses(rolled: StatRoll, conflict: Conflict, who: int) -> StatRoll:
    for bonus in conflict.bonuses_of(who):
        rolled = rolled.plus(bonus.label, bonus.amount)
    return rolled


def as_dice(rolled: StatRoll) -> StatDice:
    bands = [OutcomeBand(*band) for band in rolled.bands]
    score = rolled.score if rolled.is_scored else None
    return StatDice(rolled.label, rolled.expression, rolled.scope, rolled.name, bands, score)


def label_for(turn: Turn, who: int, rolled: StatRoll) -> str:
    """As everyone may be told it: an NPC's numbers are secret."""
    return rolled.name if dice_hidden(turn, who) else rolled.label


def throw(turn: Turn, who: int, dice: StatDice) -> Thrown:
    """A roll that breaks a limit comes to 0, and says so, since a refusal would leave its fight stuck."""
    try:
        return dice.throw(turn.dice, hidden=dice_hidden(turn, who))
    except ExpressionError:
        return Thrown(f"{dice.stat}, which the rules cannot roll,", 0)


def throw_for(reveal: Reveal, who: int, purpose: str, dice: StatDice) -> Thrown:
    """Roll, and put it on the record."""
    thrown = throw(reveal.turn, who, dice)
    if dice.stat != dice.label and dice_hidden(reveal.turn, who):  # `Fight 2` would read as the stat itself
        thrown = attrs.evolve(thrown, label=f"{dice.stat} roll")
    record(reveal, who, purpose, thrown)
    return thrown


def formula_dice(turn: Turn, who: int, label: str, formula: Formula, **given: int) -> StatDice:
    book = book_of(turn)
    return StatDice(label, book.parsed(formula), scope(book, sheet_of(turn, who), given), label)


def secret_odds(turn: Turn, conflict: Conflict, move: Move) -> str:
    """What +odds says in place of chances that would give away a sheet. Empty if they would not."""
    parties = (turn.get(Character, who) for who in move.ends)
    closed = [one.name for one in parties if not may_read_all(turn, one, turn.me)]
    return f"{closed[0]}'s sheet is hidden, and so are the odds." if closed else ""
