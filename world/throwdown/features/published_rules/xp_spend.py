"""+xp/costs and +xp/spend."""

from contextlib import suppress

from throwdown.engine import Refused, Turn, command, playing, table
from throwdown.features.published_rules.lookup import find_rank, find_skill
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import career_of, change_sheet, credit, find_entry, sections, sheet_of
from throwdown.rulesets.published.errors import RuleError
from throwdown.rulesets.published.experience import buy_trait, raise_attribute, raise_rank, raise_skill

_PURCHASES = {"attribute": raise_attribute, "skill": raise_skill, "trait": buy_trait}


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
