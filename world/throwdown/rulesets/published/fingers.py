"""What two hands do to gear, and which throws are safe in a challenge."""

from functools import lru_cache

import attrs

from throwdown.chance import Roller
from throwdown.hands import FINGERS, Hands, Parity
from throwdown.rulesets.published.book import Ability, Result, Rulebook, Tab
from throwdown.rulesets.published.gear import abilities_of, worn_by
from throwdown.rulesets.published.health import hurt
from throwdown.rulesets.published.sheet import Sheet


def result_of(hands: Hands, source: Ability | Tab) -> Result | None:
    """A tie result, where there is one, replaces the even result."""
    if hands.tie and source.tie:
        return source.tie
    return source.odd if hands.parity is Parity.ODD else source.even


def usable_abilities(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    """The abilities that can be the subject of a simple test, each with the slot of its gear."""
    return {
        ability.name: slot
        for slot, gear in reversed(sheet.ready_gear().items())
        for ability in abilities_of(book, gear)
        if ability.has_test and not ability.on_throw
    }


def suffer(book: Rulebook, sheet: Sheet, slot: int, result: Result) -> Sheet:
    """The sheet after the lasting effects of a result of the gear in `slot`."""
    return hurt(book, sheet.with_gear(slot, worn_by(book, sheet.gear[slot], result)), result.lose_hp)


def aggressor_leads(aggressor: int, defender: int) -> bool:
    """Given two totals. A tie goes to the defender."""
    return aggressor > defender


@attrs.frozen
class Prospects:
    """How a challenge stands before the throw, tabs aside."""

    ways: int  # of the 36 throws, in which the aggressor wins
    aggressor_ahead: bool
    best: tuple[int, ...]  # the throws that win most often for the side that is ahead
    safe: bool  # they cannot lose, which only an ability that tests the throw can prevent

    def npc_throw(self, roller: Roller) -> int:
        """Ahead, an NPC plays safe. Behind, it picks among the same throws, hoping to match."""
        return self.best[roller.randint(0, len(self.best) - 1)]


@lru_cache(maxsize=256)
def prospects_at(odd: int, even: int, tie: int) -> Prospects:
    """From the aggressor's lead, before fingers, for each way that the hands can add up."""

    def wins(first: int, second: int) -> bool:
        lead = tie if first == second else odd if (first + second) % 2 else even
        return aggressor_leads(lead + first, second)

    attacking = [sum(wins(own, other) for other in FINGERS) for own in FINGERS]
    defending = [sum(not wins(other, own) for other in FINGERS) for own in FINGERS]
    ahead = max(attacking) > max(defending)
    won = attacking if ahead else defending
    best = tuple(own for own in FINGERS if won[own] == max(won))
    return Prospects(sum(attacking), ahead, best, max(won) == len(FINGERS))
