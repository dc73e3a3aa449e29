"""Experience points: staff award them and players spend them."""

from contextlib import suppress
from typing import Annotated

import attrs

from throwdown.engine import (
    Character,
    History,
    Player,
    Players,
    Power,
    Refused,
    Role,
    Title,
    Turn,
    command,
    lines,
    link,
    local_time,
    playing,
    table,
)
from throwdown.engine.commands import whole_number
from throwdown.features.sheets.display import sections
from throwdown.features.sheets.json_record import may_read_xp
from throwdown.features.sheets.lookup import find_entry, find_rank, find_skill
from throwdown.features.sheets.model import career_of, rulebook
from throwdown.features.sheets.storage import change_sheet, sheet_of
from throwdown.rules.errors import RuleError
from throwdown.rules.experience import buy_trait, raise_attribute, raise_rank, raise_skill

AWARD = Power("award XP", Role.GM)

_LINES_SHOWN = 15
_PURCHASES = {"attribute": raise_attribute, "skill": raise_skill, "trait": buy_trait}


@attrs.frozen
class LedgerLine:
    when: float
    amount: int
    note: str


LEDGER = History("xp", LedgerLine)
"""Shelved by character."""


def credit(turn: Turn, character_id: int, amount: int, note: str, *, spent: int = 0) -> int:
    """Change a character's XP, and the part of it that is in their sheet. Returns what they now have."""
    career = career_of(turn, character_id)
    turn.histories.add(LEDGER, character_id, LedgerLine(turn.now, amount, note))
    return turn.add(attrs.evolve(career, xp=career.xp + amount, spent=career.spent + spent)).xp


@command("+xp [<who>]", needs=(playing,))
def show(turn: Turn, who: Player | None = None) -> None:
    """Show your experience points, with the latest awards and purchases. GMs can see anyone's."""
    who = who or turn.me
    if not may_read_xp(who, turn.me):
        raise Refused("Only GMs can see another character's XP.")
    career = career_of(turn, who.id)
    latest = [row.entry for row in turn.histories.page(LEDGER, who.id, limit=_LINES_SHOWN)]
    rows = [[local_time(turn, line.when, "%Y-%m-%d"), f"{line.amount:+,}", line.note] for line in latest]
    summary = f"{who.name} has {career.xp:,} XP, and has spent {career.spent:,}. See {link('+xp/costs')}."
    turn.tell(lines(summary, table(["Date", "XP", "For"], rows) if rows else ""))


@command("+xp/costs", needs=(playing,), aliases=("+xp/cost",))
def costs(turn: Turn) -> None:
    """Show what each next step on your sheet would cost."""
    book, sheet = rulebook(turn), sheet_of(turn, turn.me.id)
    rows = []
    for name in (*book.attributes, *sheet.skills):
        with suppress(RuleError):  # it is at its limit
            step = (raise_attribute if name in book.attributes else raise_skill)(book, sheet, name)
            rows.append([step.label, step.cost, f"+xp/spend {name}"])
    rows += [
        ["a new skill", book.xp.new_skill, "+xp/spend <skill>"],
        ["a new power", book.xp.new_power, "+xp/spend <skill>"],
        ["a trait", book.xp.trait, "+xp/spend <trait>"],
        *(
            [f"the step to {rank} rank", cost, f"+xp/spend <skill>={rank}"]
            for rank, cost in book.xp.ranks.items()
        ),
    ]
    turn.tell(
        sections(table(["To get", "XP", "Type"], rows), f"You have {career_of(turn, turn.me.id).xp:,} XP.")
    )


@command("+xp/spend <name:attribute, skill or trait>[=<rank>]", needs=(playing,), aliases=("+xp/raise",))
def spend(turn: Turn, name: str, rank: str = "") -> None:
    """Raise an attribute or a skill by one pip, learn a skill, gain a trait, or raise a skill's rank."""
    book, sheet, career = rulebook(turn), sheet_of(turn, turn.me.id), career_of(turn, turn.me.id)
    if not career.made:
        raise Refused("Finish +chargen first, since it would replace whatever you bought.")
    if rank:
        purchase = raise_rank(book, sheet, find_skill(turn, name), find_rank(turn, rank))
    else:
        noun, name = find_entry(
            name, {"attribute": book.attributes, "skill": book.skills, "trait": book.traits}
        )
        purchase = _PURCHASES[noun](book, sheet, name)
    if purchase.cost > career.xp:
        raise Refused(f"You have {career.xp:,} XP, and {purchase.label} costs {purchase.cost:,}.")
    change_sheet(turn, turn.me.id, purchase.sheet)
    left = credit(turn, turn.me.id, -purchase.cost, purchase.label, spent=purchase.cost)
    turn.tell(f"You spend {purchase.cost:,} XP on {purchase.label}, and have {left:,} left.")


def _amount(turn: Turn, typed: str) -> int:
    if typed.startswith("-"):
        raise Refused("An amount has no minus sign. To take XP back, use +xp/take <who>=<amount>.")
    return whole_number(turn, typed.removeprefix("+"))


Amount = Annotated[int, _amount]


def _adjust(turn: Turn, who: Character, amount: int, reason: str) -> None:
    if who.role is Role.GUEST:
        raise Refused("A guest cannot have XP.")
    if not amount:
        raise Refused("Name an amount of at least 1.")
    why = f": {reason}" if reason else "."
    now = credit(turn, who.id, amount, f"from {turn.me.name}{why}".removesuffix("."))
    if now < 0:
        raise Refused(f"{who.name} has only {now - amount:,} XP.")
    turn.tell(f"{who.name} now has {now:,} XP.")
    deed = f"awards you {amount:,}" if amount > 0 else f"takes back {-amount:,}"
    turn.notify(who.id, f"{turn.me.name} {deed} XP{why}")


@command("+xp/award <who>=<amount>[/<reason>]", needs=(AWARD,), aliases=("+xp/give",))
def award(turn: Turn, who: Players, amount: Amount, reason: Title = "") -> None:
    """Award XP to one character or several: `+xp/award Ada Bo=3/The reactor job`."""
    for each in who:
        _adjust(turn, each, amount, reason)


@command("+xp/take <who>=<amount>[/<reason>]", needs=(AWARD,))
def take(turn: Turn, who: Player, amount: Amount, reason: Title = "") -> None:
    """Take back XP that has not been spent."""
    _adjust(turn, who, -amount, reason)
