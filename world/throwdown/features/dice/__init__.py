"""+roll and +odds, in any ruleset. A ruleset gives stats their meaning by offering a `DiceRules`."""

from throwdown.engine import Registry
from throwdown.features.conflict import TOPIC, System
from throwdown.features.dice import roll_odds
from throwdown.features.dice.model import Goal, OutcomeBand, RollRequest, StatDice, Thrown
from throwdown.features.dice.rules import DiceRules, dice_hidden
from throwdown.features.dice.system import ROLL, RollSystem, RollTerms, record, tell_roll

__all__ = [
    "ROLL",
    "DiceRules",
    "Goal",
    "OutcomeBand",
    "RollRequest",
    "RollSystem",
    "RollTerms",
    "StatDice",
    "Thrown",
    "dice_hidden",
    "record",
    "tell_roll",
]


def install(registry: Registry) -> None:
    registry.offer(System, ROLL)
    registry.commands(TOPIC, roll_odds.roll, roll_odds.roll_privately, roll_odds.odds, before="+ooc-agree")
