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
        name = shown_number(book, field, value)
        return name if name in (str(value), f"d{value}") else f"{name} ({value})"
    level = level_of(book, sheet, field)
    state = f", {level.name}" + f" (-{level.penalty})" * bool(level.penalty) if level else ""
    return f"{value} of {size_of(book, sheet, field)}{state}"


def gear_uses(gear: GearEntry) -> str:
    uses = [
        f"{gear.attack}{f' {gear.bonus:+}' * bool(gear.bonus)}, damage {gear.damage}" * bool(gear.attack),
        f"armour {gear.armour}" * bool(gear.armour),
        f"{gear.bonus:+} to {', '.join(gear.helps)}" * bool(gear.helps),
    ]
    return "; ".join(filter(None, uses))


def gear_row(gear: GearEntry) -> list[str | Cell]:
    return [Cell(gear.name, f"+gear {gear.name}"), gear_uses(gear)]


def is_public(book: CustomBook, field: SheetField) -> bool:
    return field.public or field.name == book.basics.health


def view(book: CustomBook, sheet: CustomSheet, *, whole: bool) -> list[Section]:
    rows: dict[str, list[list[str | Cell]]] = {}
    for field in (each for each in book.fields.values() if whole or each.public):
        if field.name not in (GEAR, book.basics.health) and (text := shown(book, sheet, field)):
            row: list[str | Cell] = [Cell(field.name, f"+stat {field.name}"), text]
            rows.setdefault(field.section, []).append(row)
    gear = [gear_row(book.gear[name]) for name in sheet.gear]
    return [
        *(Section(title, (title, ""), each, public=not whole) for title, each in rows.items()),
        Section(GEAR, GEAR_HEADERS, gear, public=True),
    ]


def record(book: CustomBook, sheet: CustomSheet, *, whole: bool) -> dict[str, object]:
    fields = (each for each in book.fields.values() if each.name != GEAR and (whole or is_public(book, each)))
    return {
        "health_unit": book.basics.health,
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
