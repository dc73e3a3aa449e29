"""What chargen points and experience points buy."""

from collections.abc import Iterator, Sequence

import attrs

from throwdown.expressions import ExpressionError
from throwdown.expressions.limits import LARGEST
from throwdown.refusal import Refused
from throwdown.ruleset import Budget, Purchase
from throwdown.rulesets.custom.book import GEAR, NEW, RATED, BudgetRule, CustomBook, FieldKind, SheetField
from throwdown.rulesets.custom.sheet import (
    CustomSheet,
    default_number,
    evaluated,
    failures,
    number_from,
    sheet_from,
    shown_number,
    span_text,
    steps,
    value_of,
    with_entry,
    with_list,
    with_number,
    worked_out,
)


def _step_cost(book: CustomBook, sheet: CustomSheet, rule: BudgetRule, new: int) -> int:
    try:
        return max(evaluated(book, sheet, rule.cost, {NEW: new}), 0)
    except ExpressionError:  # a cost that is too large to work out is too large to pay
        return LARGEST


def allowed(book: CustomBook, rule: BudgetRule, field: SheetField) -> range | list[int]:
    """The values that a budget can buy. Unless it has a `min`, none is below the field's default."""
    every = steps(book, field)
    least = default_number(book, field) if rule.min is None else rule.min
    most = every[-1] if rule.max is None else rule.max
    if isinstance(every, range):
        return range(max(every[0], least), min(every[-1], most) + 1)
    return [each for each in every if least <= each <= most]


def _cost(
    book: CustomBook, sheet: CustomSheet, rule: BudgetRule, field: SheetField, old: int, new: int
) -> int:
    """Of every step from one value to another. Going down gives points back."""
    low, high = sorted((old, new))
    between = (
        [each for each in steps(book, field) if low < each <= high]
        if field.ladder
        else range(low + 1, high + 1)
    )
    if isinstance(rule.cost, int):
        cost = rule.cost * len(between)
    else:
        cost = sum(_step_cost(book, sheet, rule, each) for each in between)
    return cost if new > old else -cost


def _entry_cost(book: CustomBook, sheet: CustomSheet, rule: BudgetRule, field: str, place: int) -> int:
    price = book.gear[sheet.gear[place]].cost if field == GEAR and not rule.xp else None
    return _step_cost(book, sheet, rule, place + 1) if price is None else price


def _spent(book: CustomBook, draft: CustomSheet, rule: BudgetRule, field: SheetField) -> int:
    value = value_of(book, draft, field)
    if field.kind in RATED:
        return _cost(book, draft, rule, field, default_number(book, field), value)
    return sum(_entry_cost(book, draft, rule, field.name, place) for place in range(value))


def budgets(book: CustomBook, draft: CustomSheet) -> list[Budget]:
    return [
        Budget(
            rule.name,
            sum(_spent(book, draft, rule, field) for field in book.bought_by(rule)),
            worked_out(book, draft, rule.points or 0),
        )
        for rule in book.budgets.values()
        if not rule.xp
    ]


def is_open(book: CustomBook, field: SheetField) -> bool:
    """Whether a player may set it in a draft."""
    return not field.staff_only and (
        field.kind is FieldKind.TEXT or bool(book.budget_of(field.name, xp=False))
    )


def open_choices(book: CustomBook, field: SheetField) -> list[str]:
    return [each for each in field.choices if field.name != GEAR or not book.gear[each].staff_only]


def is_archetype(book: CustomBook, draft: CustomSheet) -> bool:
    """A text with no choices can be anything, and the draft is still that archetype."""

    def fixed(sheet: CustomSheet) -> CustomSheet:
        return attrs.evolve(
            sheet, texts={k: text for k, text in sheet.texts.items() if book.fields[k].choices}
        )

    return any(fixed(sheet_from(book, each)) == fixed(draft) for each in book.archetypes.values())


def faults(book: CustomBook, draft: CustomSheet) -> Iterator[str]:
    """What keeps a draft from being played. The owner's own archetypes may break any limit."""
    if is_archetype(book, draft):
        return
    yield from failures(book, draft)
    yield from (budget.excess for budget in budgets(book, draft) if budget.excess)
    for field in book.fields.values():
        if rule := book.budget_of(field.name, xp=False):
            yield from field_faults(book, draft, rule, field)


def field_faults(book: CustomBook, sheet: CustomSheet, rule: BudgetRule, field: SheetField) -> Iterator[str]:
    value = value_of(book, sheet, field)
    if field.kind in RATED:
        if value not in (span := allowed(book, rule, field)):
            yield f"{field.name} can start as {span_text(book, field, span)}."
        return
    if rule.max is not None and value > rule.max:
        yield f"The limit for {field.name} is {rule.max}."
    for entry in sheet.gear if field.name == GEAR else ():
        if book.gear[entry].staff_only:
            yield f"The {entry} comes only from staff, or with an unchanged archetype."


def finished(book: CustomBook, sheet: CustomSheet, kit: Sequence[str], draft: CustomSheet) -> CustomSheet:
    """A sheet once its draft is applied. Harm, gifts, and what staff set beyond chargen's reach all stay."""
    start = sheet_from(book, book.archetypes[book.basics.newcomer])
    gifts = [name for name in sheet.gear if name not in (*kit, *draft.gear)]
    if book.budget_of(GEAR, xp=True):  # the XP comes back, so what it could have bought goes
        gifts = [name for name in gifts if book.gear[name].staff_only]
    granted = {
        name
        for name, field in book.fields.items()
        if not is_open(book, field) and not book.budget_of(name, xp=True) and name != GEAR
    }
    tables = {
        table: getattr(draft, table)
        | {
            name: value
            for name, value in getattr(sheet, table).items()
            if name in granted and value != getattr(start, table).get(name)
        }
        for table in ("numbers", "texts", "lists")
    }
    return with_list(CustomSheet(**tables, used=sheet.used, ko=sheet.ko), GEAR, (*draft.gear, *gifts))


def purchase(book: CustomBook, sheet: CustomSheet, field: SheetField, typed: str = "") -> Purchase:
    """The next step of a field, or every step up to the one typed. For a list, the entry typed."""
    rule, old = book.budget_of(field.name, xp=True), value_of(book, sheet, field)
    assert rule
    if field.kind is FieldKind.LIST:
        if not typed:
            raise Refused(f"Say which, as in: +xp/spend {field.name}=<name>")
        sheet = with_entry(sheet, field, typed)
        entry = sheet.lists[field.name][-1]
        if (rule.max is not None and old >= rule.max) or (
            field.choices and entry not in open_choices(book, field)
        ):
            raise Refused(f"XP cannot add {entry} to your {field.name}.")
        return Purchase(entry, _entry_cost(book, sheet, rule, field.name, old), sheet)
    span = allowed(book, attrs.evolve(rule, min=old + 1), field)
    if not span:
        raise Refused(f"XP raises {field.name} no higher.")
    new = number_from(book, field, typed) if typed else span[0]
    if new not in span:
        raise Refused(f"XP can raise your {field.name} to {span_text(book, field, span)}.")
    label = f"{field.name} {shown_number(book, field, new)}"
    return Purchase(label, _cost(book, sheet, rule, field, old, new), with_number(sheet, field.name, new))
