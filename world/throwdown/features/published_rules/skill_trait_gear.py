"""Looking things up in the rulebook."""

from throwdown.engine import (
    Turn,
    command,
    heading,
    lines,
    link,
    listed,
    logged_in,
    matches,
    playing,
    strong,
    table,
)
from throwdown.features.published_rules import display
from throwdown.features.published_rules.lookup import find_gear_kind, find_trait, slots_called
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import cell_text, field, find_stat, section_text, sheet_of, tell_page
from throwdown.rulesets.published.book import Rulebook, Skill
from throwdown.rulesets.published.gear import new_gear
from throwdown.rulesets.published.rolls import reach, sheet_pool
from throwdown.rulesets.published.sheet import Sheet, can_use, dice_in
from throwdown.rulesets.published.view import TRAIT_HEADERS, gear_section, trait_row, uses


@command("+skill [<name:skill or page>]", needs=(logged_in,), aliases=("+skills",))
def skills(turn: Turn, name: str = "1") -> None:
    """List the skills with your dice in each, or read about one skill or attribute."""
    book, sheet = rulebook(turn), sheet_of(turn, turn.me.id)
    if not name.isdecimal():
        stat = find_stat(turn, name)
        turn.tell(_skill(book, sheet, book.skills[stat]) if stat in book.skills else _attribute(book, stat))
        return
    rows = [
        [
            link(each.name, f"+skill {each.name}"),
            each.attribute,
            _yours(book, sheet, each),
            ", ".join(each.defences),
        ]
        for each in book.skills.values()
    ]
    tell_page(turn, "+skills", name, ["Skill", "Attribute", "Yours", "Opposed by"], rows)


def _yours(book: Rulebook, sheet: Sheet, skill: Skill) -> str:
    if not can_use(book, sheet, skill.name):
        return "needs training"
    training = sheet.skills.get(skill.name)
    return f"{training.dice} {training.rank}" if training else str(dice_in(book, sheet, skill.name))


def _skill(book: Rulebook, sheet: Sheet, skill: Skill) -> str:
    return lines(
        heading(skill.name),
        skill.description,
        "A power: it needs training, and always a named feat within reach." if skill.power else "",
        "Winning a challenge with it lands a hit." if skill.hits else "",
        field("Attribute", skill.attribute),
        field("Yours", _yours(book, sheet, skill)),
        field("Opposed by", listed(skill.defences, "or")),
        field("Traits", ", ".join(each.name for each in book.traits.values() if skill.name in each.skills)),
        field("Gear", ", ".join(each.name for each in book.gear.values() if skill.name in each.skills)),
        table(_FEAT_HEADERS, _feats(book, sheet, skill)) if skill.feats else "",
    )


def _attribute(book: Rulebook, name: str) -> str:
    children = ", ".join(skill.name for skill in book.skills.values() if skill.attribute == name)
    return lines(heading(name), book.attributes[name].description, field("Skills", children))


_FEAT_HEADERS = ("Feat", "Needs", "Within your reach")


def _feats(book: Rulebook, sheet: Sheet, skill: Skill) -> list[list[object]]:
    usable = skill.feats and can_use(book, sheet, skill.name)
    limit = reach(book, sheet_pool(book, sheet, skill.name)) if usable else -1
    return [[feat, target, "yes" if target <= limit else "no"] for feat, target in skill.feats.items()]


@command("+feats [<name:skill or page>]", needs=(logged_in,), aliases=("+feat",))
def feats(turn: Turn, name: str = "1") -> None:
    """List the feats of every skill, or of one, and which of them your dice can reach now."""
    if not name.isdecimal():
        skills.run(turn, name)
        return
    book, sheet = rulebook(turn), sheet_of(turn, turn.me.id)
    rows = [[skill.name, *row] for skill in book.skills.values() for row in _feats(book, sheet, skill)]
    tell_page(turn, "+feats", name, ["Skill", *_FEAT_HEADERS], rows)


@command("+trait [<name:trait or page>]", needs=(logged_in,), aliases=("+traits",))
def traits(turn: Turn, name: str = "1") -> None:
    """List the traits, or read about one. In a challenge, one trait that suits the skill adds its bonus."""
    book = rulebook(turn)
    if name.isdecimal():
        rows = [list(map(cell_text, trait_row(each))) for each in book.traits.values()]
        tell_page(turn, "+traits", name, TRAIT_HEADERS, rows)
        return
    trait = book.traits[find_trait(turn, name)]
    bonus = f"{trait.bonus:+} in challenges of {listed(trait.skills, 'or')}."
    turn.tell(lines(strong(trait.name), trait.description, bonus))


@command("+gear [<name:gear>]", needs=(playing,))
def gear(turn: Turn, name: str = "") -> None:
    """List your gear, or read about one piece or kind. A tab can be read only once it is torn."""
    book, sheet = rulebook(turn), sheet_of(turn, turn.me.id)
    if not name:
        yours = section_text(gear_section(book, sheet)) or "You have no gear."
        turn.tell(lines(yours, f"{link('+gear/list')} shows every kind."))
        return
    slots = slots_called(sheet, name)
    kinds = matches(name, book.gear, lambda kind: (kind,), exact=True)
    if len(slots) == 1 and kinds in ([], [sheet.gear[slots[0]].kind]):
        turn.tell(display.described(book, sheet.gear[slots[0]]))
    else:
        turn.tell(display.described(book, new_gear(book, find_gear_kind(turn, name))))


@command("+gear/list [<page>]", needs=(logged_in,))
def gear_list(turn: Turn, page: str = "1") -> None:
    """List every kind of gear."""
    book = rulebook(turn)
    rows = [
        [
            link(kind.name, f"+gear {kind.name}"),
            display.clearance_name(book, kind.clearance),
            uses(kind),
        ]
        for kind in book.gear.values()
    ]
    tell_page(turn, "+gear/list", page, ["Gear", book.words.of("Clearance"), "For"], rows)
