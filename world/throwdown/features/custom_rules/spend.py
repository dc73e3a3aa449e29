"""+spend: using up a pool's points, or marking a track, outside a challenge."""

import attrs

from throwdown.engine import Refused, Turn, choose, command, playing
from throwdown.features.conflict import (
    Conflict,
    Facts,
    Move,
    Reveal,
    RulesLine,
    Stakes,
    System,
    conflict_for,
    declare,
)
from throwdown.features.custom_rules.model import book_of
from throwdown.features.help import InUse
from throwdown.features.sheets import BeforeSheetChange, sheet_of
from throwdown.rulesets.custom.book import SPENT, SheetField
from throwdown.rulesets.custom.sheet import value_of


@attrs.frozen
class Outlay:
    field: str
    amount: int


class Spending(System):
    """It is a conflict so that it has a number and a record, and so that a GM can undo it."""

    name = noun = "spending"
    fight = False

    def declaration(self, conflict: Conflict, move: Move) -> list[RulesLine]:
        outlay = move.read(Outlay)
        return [move.announced(f"{conflict.names[move.actor]} spends {outlay.amount} {outlay.field}")]

    def asks(self, conflict: Conflict) -> tuple[()]:
        return ()

    def resolve(self, reveal: Reveal) -> None:
        (move,) = reveal.conflict.live
        outlay = move.read(Outlay)
        reveal.change(move.actor, outlay.field, -outlay.amount)

    def arranged(self, moves: list[Facts]) -> Facts:
        return {"reason": moves[0]["stakes"]}


SPENDING = Spending()


def spendable(turn: Turn) -> list[SheetField]:
    book = book_of(turn)
    return [each for each in book.fields.values() if each.kind in SPENT and each.name != book.basics.health]


spending_on = InUse(
    lambda turn: bool(spendable(turn)), "This game has no points to spend. For XP, see +xp/costs."
)


@command(
    "+spend <name:pool or track>[=<amount>][/<reason>]", needs=(playing, spending_on), aliases=("+mark",)
)
def spend(turn: Turn, name: str, amount: int = 1, reason: Stakes = "") -> None:
    """Spend points from one of your pools, or mark boxes on a track, for the room to see."""
    me, field = turn.me.id, choose(name, spendable(turn), "pool or track")
    conflict = conflict_for(turn, SPENDING, [])
    turn.emit_event(BeforeSheetChange(me))
    if not 0 < amount <= (left := value_of(book_of(turn), sheet_of(turn, me), field)):
        raise Refused(f"You have {left} {field.name} left. Name an amount that you have, of at least 1.")
    declare(turn, conflict, Move(me, None, reason, terms=Outlay(field.name, amount)))
