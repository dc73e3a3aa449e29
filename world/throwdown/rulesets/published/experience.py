"""What experience points buy."""

import attrs

from throwdown.ruleset import Purchase
from throwdown.rulesets.published.book import Rulebook
from throwdown.rulesets.published.chargen import ONE_PIP
from throwdown.rulesets.published.errors import RuleError
from throwdown.rulesets.published.sheet import Sheet, dice_in, trained


def raise_attribute(book: Rulebook, sheet: Sheet, attribute: str) -> Purchase:
    """Raise an attribute by one pip, and any trained skill that would be left below it."""
    was = dice_in(book, sheet, attribute)
    if (dice := was + ONE_PIP) > book.xp.attribute_max:
        raise RuleError(f"XP raises an attribute no higher than {book.xp.attribute_max}.")
    sheet = attrs.evolve(sheet, attributes=sheet.attributes | {attribute: dice})
    for name, training in sheet.skills.items():
        if book.skills[name].attribute == attribute and training.dice < dice:
            sheet = trained(book, sheet, name, dice)
    return Purchase(f"{attribute} {dice}", book.xp.attribute_pip * was.count, sheet)


def raise_skill(book: Rulebook, sheet: Sheet, skill: str) -> Purchase:
    """Raise a skill by one pip, or from untrained to trained."""
    if (training := sheet.skills.get(skill)) is None:
        cost = book.xp.new_power if book.skills[skill].power else book.xp.new_skill
        return Purchase(f"training in {skill}", cost, trained(book, sheet, skill))
    if (dice := training.dice + ONE_PIP) > book.xp.skill_max:
        raise RuleError(f"XP raises a skill no higher than {book.xp.skill_max}.")
    cost = book.xp.skill_pip * training.dice.count
    return Purchase(f"{skill} {dice}", cost, trained(book, sheet, skill, dice))


def raise_rank(book: Rulebook, sheet: Sheet, skill: str, rank: str) -> Purchase:
    """Raise a skill's rank, paying for each rank on the way."""
    if (training := sheet.skills.get(skill)) is None:
        raise RuleError(f"Train {skill} before you raise its rank.")
    now, wanted = book.ranks[training.rank].bonus, book.ranks[rank].bonus
    if wanted <= now:
        raise RuleError(f"{skill} is already {training.rank}.")
    if rank not in book.xp.ranks:
        raise RuleError(f"XP cannot buy the {rank} rank.")
    steps = (
        cost for name, cost in book.xp.ranks.items() if name == rank or now < book.ranks[name].bonus < wanted
    )
    return Purchase(f"{skill} at {rank} rank", sum(steps), trained(book, sheet, skill, rank=rank))


def buy_trait(book: Rulebook, sheet: Sheet, trait: str) -> Purchase:
    if trait in sheet.traits:
        raise RuleError(f"You already have the trait {trait}.")
    return Purchase(f"the trait {trait}", book.xp.trait, attrs.evolve(sheet, traits=(*sheet.traits, trait)))
