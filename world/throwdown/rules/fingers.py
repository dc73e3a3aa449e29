"""Two hands of fingers: simple tests, and which throws are safe in a challenge."""

from functools import lru_cache

import attrs

from throwdown.rules.book import Ability, Parity, Result, Rulebook, Tab
from throwdown.rules.dice import Roller
from throwdown.rules.errors import RuleError
from throwdown.rules.gear import abilities_of, worn_by
from throwdown.rules.health import hurt
from throwdown.rules.sheet import Sheet

MOST_FINGERS = 5
FINGERS = range(MOST_FINGERS + 1)


@attrs.frozen
class Hands:
    """A throw: the aggressor's or tester's fingers, then the other's."""

    first: int
    second: int

    def __attrs_post_init__(self) -> None:
        if self.first not in FINGERS or self.second not in FINGERS:
            raise RuleError(f"A hand shows 0 to {MOST_FINGERS} fingers.")

    @property
    def parity(self) -> Parity:
        return Parity.ODD if (self.first + self.second) % 2 else Parity.EVEN

    @property
    def tie(self) -> bool:
        return self.first == self.second

    def wins(self, call: Parity) -> bool:
        return call is self.parity

    def result_of(self, source: Ability | Tab) -> Result | None:
        """A tie result, where there is one, replaces the even result."""
        if self.tie and source.tie:
            return source.tie
        return source.odd if self.parity is Parity.ODD else source.even


def server_throw(roller: Roller) -> int:
    return roller.randint(0, MOST_FINGERS)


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
