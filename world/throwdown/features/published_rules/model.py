"""What only the published rules keep, and their rulebook."""

import attrs

from throwdown.engine import Turn
from throwdown.features.sheets import ruleset
from throwdown.rulesets.published.book import Rulebook
from throwdown.rulesets.published.gear import Gear
from throwdown.rulesets.published.ruleset import PublishedRules


@attrs.frozen
class LooseGear:
    """What the `Thing` with this id is, while it is on nobody's sheet."""

    id: int
    gear: Gear


def rulebook(turn: Turn) -> Rulebook:
    rules = ruleset(turn)
    assert isinstance(rules, PublishedRules)
    return rules.book
