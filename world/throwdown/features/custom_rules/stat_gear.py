"""Reading about fields and gear."""

from throwdown.engine import (
    Turn,
    choose,
    command,
    heading,
    lines,
    link,
    listed,
    logged_in,
    playing,
)
from throwdown.features.custom_rules.model import book_of, find_field
from throwdown.features.sheets import cell_text, field, section_text, sheet_of, tell_page
from throwdown.ruleset import Section
from throwdown.rulesets.custom.book import GEAR, RATED, BudgetRule, CustomBook, SheetField
from throwdown.rulesets.custom.budgets import allowed, is_open
from throwdown.rulesets.custom.sheet import span_text
from throwdown.rulesets.custom.view import GEAR_HEADERS, gear_row, shown


def _price(book: CustomBook, rule: BudgetRule | None, about: SheetField) -> str:
    if rule is None:
        return ""
    price = f"each step costs {rule.cost} in {rule.name}"
    return f"{span_text(book, about, allowed(book, rule, about))}; {price}" if about.kind in RATED else price


def _about(book: CustomBook, about: SheetField, yours: str) -> str:
    return lines(
        heading(about.name),
        about.description,
        field("Yours", yours),
        field("Worked out as", str(about.formula or "")),
        field("Each day brings back", str(about.recovery or "")),
        field("Rolled as", str(book.roll_of[about.name].dice) if about.is_stat else ""),
        field("Opposed by", listed(about.opposed_by, "or")),
        field("Beating a defender costs them", f"{about.harm} of their {about.harms}" if about.harms else ""),
        field("Choices", ", ".join(about.choices)),
        field("In chargen", _price(book, book.budget_of(about.name, xp=False), about)),
    )


@command("+stat [<name:field or page>]", needs=(logged_in,), aliases=("+stats", "+skill", "+skills"))
def stats(turn: Turn, name: str = "1") -> None:
    """List the fields of a sheet, or read about one: what it is for, how it is rolled and what it costs."""
    book, sheet = book_of(turn), sheet_of(turn, turn.me.id)
    if not name.isdecimal():
        about = find_field(turn, name)
        turn.tell(_about(book, about, shown(book, sheet, about)))
        return
    rows = [
        [
            link(each.name, f"+stat {each.name}"),
            each.section,
            "yes" * each.is_stat,
            "yes" * is_open(book, each),
        ]
        for each in book.fields.values()
    ]
    tell_page(turn, "+stats", name, ["Field", "Section", "Rolled", "Set in chargen"], rows)


@command("+gear [<name:gear>]", needs=(playing,))
def gear(turn: Turn, name: str = "") -> None:
    """List your gear, or read about one kind."""
    book = book_of(turn)
    if name:
        kind = choose(name, book.gear.values(), "gear")
        cost = field(
            "In chargen", "staff only" if kind.staff_only else f"costs {kind.cost}" if kind.cost else ""
        )
        turn.tell(
            lines(heading(kind.name), kind.description, field("For", cell_text(gear_row(kind)[1])), cost)
        )
        return
    rows = [gear_row(book.gear[each]) for each in sheet_of(turn, turn.me.id).gear]
    yours = section_text(Section(GEAR, GEAR_HEADERS, rows)) or "You have no gear."
    turn.tell(lines(yours, f"{link('+gear/list')} shows every kind."))


@command("+gear/list [<page>]", needs=(logged_in,))
def gear_list(turn: Turn, page: str = "1") -> None:
    """List every kind of gear."""
    rows = [list(map(cell_text, gear_row(kind))) for kind in book_of(turn).gear.values()]
    tell_page(turn, "+gear/list", page, GEAR_HEADERS, rows)
