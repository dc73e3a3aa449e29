"""A sheet as sections, and as JSON."""

from throwdown.ruleset import Cell, Section
from throwdown.rulesets.custom.book import GEAR, SPENT, CustomBook, FieldKind, GearEntry, SheetField
from throwdown.rulesets.custom.sheet import CustomSheet, level_of, shown_number, size_of, text_of, value_of

GEAR_HEADERS = ("Gear", "For")


def shown(book: CustomBook, sheet: CustomSheet, field: SheetField) -> str:
    if field.kind is FieldKind.TEXT:
        return text_of(field, sheet)
    if field.kind is FieldKind.LIST:
        return ", ".join(sheet.lists.get(field.name, ()))
    value = value_of(book, sheet, field)
    if field.kind not in SPENT:
        return f"{shown_number(book, field, value)} ({value})" if field.ladder else str(value)
    level = level_of(book, sheet, field)
    state = f", {level.name}" + f" (-{level.penalty})" * bool(level.penalty) if level else ""
    return f"{value} of {size_of(book, sheet, field)}{state}"


def gear_row(gear: GearEntry) -> list[str | Cell]:
    uses = [
        f"{gear.attack}{f' {gear.bonus:+}' * bool(gear.bonus)}, damage {gear.damage}" * bool(gear.attack),
        f"armour {gear.armour}" * bool(gear.armour),
        f"{gear.bonus:+} to {', '.join(gear.helps)}" * bool(gear.helps),
    ]
    return [Cell(gear.name, f"+gear {gear.name}"), "; ".join(filter(None, uses))]


def is_public(book: CustomBook, field: SheetField) -> bool:
    return field.public or field.name == book.basics.health


def view(book: CustomBook, sheet: CustomSheet) -> list[Section]:
    """A section's public fields make a section of their own."""
    rows: dict[tuple[str, bool], list[list[str | Cell]]] = {}
    for field in book.fields.values():
        if field.name not in (GEAR, book.basics.health) and (text := shown(book, sheet, field)):
            row: list[str | Cell] = [Cell(field.name, f"+stat {field.name}"), text]
            rows.setdefault((field.section, field.public), []).append(row)
    gear = [gear_row(book.gear[name]) for name in sheet.gear]
    return [
        *(Section(title, (title, ""), each, public) for (title, public), each in rows.items()),
        Section(GEAR, GEAR_HEADERS, gear, public=True),
    ]


def record(book: CustomBook, sheet: CustomSheet, *, whole: bool) -> dict[str, object]:
    fields = (each for each in book.fields.values() if each.name != GEAR and (whole or is_public(book, each)))
    return {
        "gear": [{"name": name} for name in sheet.gear],
        "fields": {field.name: _field_record(book, sheet, field) for field in fields},
    }


def _field_record(book: CustomBook, sheet: CustomSheet, field: SheetField) -> dict[str, object]:
    value: object = value_of(book, sheet, field)
    if field.kind in (FieldKind.TEXT, FieldKind.LIST):
        value = (
            text_of(field, sheet) if field.kind is FieldKind.TEXT else list(sheet.lists.get(field.name, ()))
        )
    found = {
        "kind": field.kind.value,
        "section": field.section,
        "value": value,
        "text": shown(book, sheet, field),
    }
    return found | {"max": size_of(book, sheet, field)} if field.kind in SPENT else found
