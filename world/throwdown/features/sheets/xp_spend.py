"""+xp/costs and +xp/spend."""

from throwdown.engine import Refused, Turn, command, playing, table
from throwdown.features.sheets.chargen_rules import XpOffer, chargen_rules
from throwdown.features.sheets.display import sections
from throwdown.features.sheets.model import career_of
from throwdown.features.sheets.storage import change_sheet, sheet_of
from throwdown.features.sheets.xp import credit


def xp_offers(turn: Turn) -> list[XpOffer]:
    """Each next step on the actor's sheet. `career_of` has the XP that they can spend."""
    return chargen_rules(turn).offers(turn, sheet_of(turn, turn.me.id))


@command("+xp/costs", needs=(playing,), aliases=("+xp/cost",))
def costs(turn: Turn) -> None:
    """Show what each next step on your sheet would cost."""
    rows = [
        [offer.label, offer.cost, f"+xp/spend {offer.name}{offer.value and '='}{offer.value}"]
        for offer in xp_offers(turn)
    ]
    offers = table(["To get", "XP", "Type"], rows) if rows else "There is nothing that XP can buy you."
    turn.tell(sections(offers, f"You have {career_of(turn, turn.me.id).xp:,} XP."))


@command("+xp/spend <name>[=<value>]", needs=(playing,), aliases=("+xp/raise",))
def spend(turn: Turn, name: str, value: str = "") -> None:
    """Buy the next step of something on your sheet. `+xp/costs` lists what to type for each."""
    career = career_of(turn, turn.me.id)
    if not career.made:
        raise Refused("Finish +chargen first, since it would replace whatever you bought.")
    purchase = chargen_rules(turn).purchase(turn, sheet_of(turn, turn.me.id), name, value)
    if purchase.cost > career.xp:
        raise Refused(f"You have {career.xp:,} XP, and {purchase.label} costs {purchase.cost:,}.")
    change_sheet(turn, turn.me.id, purchase.sheet)
    left = credit(turn, turn.me.id, -purchase.cost, purchase.label, spent=purchase.cost)
    turn.tell(f"You spend {purchase.cost:,} XP on {purchase.label}, and have {left:,} left.")
