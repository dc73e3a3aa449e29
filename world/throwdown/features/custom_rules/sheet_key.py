"""A field in a lock: `sheet:Strength/14` admits 14 and above, and `sheet:Gear/Rope` whoever has it."""

from throwdown.engine import NOBODY, Audience, Character, Refused, Role, Turn, fold
from throwdown.features.custom_rules.model import book_of, find_field
from throwdown.features.locks import KeyKind, LockKey
from throwdown.features.sheets import sheet_of
from throwdown.rulesets.custom.book import LARGEST, RULESET_FILE, FieldKind, SheetField
from throwdown.rulesets.custom.sheet import entry_from, number_from, text_of, value_of

_WORDS = (FieldKind.TEXT, FieldKind.LIST)


def _find(turn: Turn, typed: str) -> LockKey:
    name, _, wanted = (part.strip() for part in typed.partition("/"))
    field = find_field(turn, name)
    if not wanted:
        raise Refused(f"Say what {field.name} must be, as in: sheet:{field.name}/<value>")
    if field.kind in _WORDS:
        return LockKey("sheet", f"{field.name}/{entry_from(field, wanted)}")
    any_number = SheetField(field.name, min=-LARGEST, ladder=field.ladder)
    return LockKey("sheet", f"{field.name}/{number_from(book_of(turn), any_number, wanted)}")


def _has(turn: Turn, who: int, field: SheetField, wanted: str) -> bool:
    sheet = sheet_of(turn, who)
    if field.kind in _WORDS:
        return fold(wanted) in map(fold, (text_of(field, sheet), *sheet.lists.get(field.name, ())))
    return wanted.lstrip("-").isdecimal() and value_of(book_of(turn), sheet, field) >= int(wanted)


def _holders(turn: Turn, key: LockKey, among: Audience) -> Audience:
    name, _, wanted = str(key.value).partition("/")
    if (field := book_of(turn).fields.get(name)) is None:
        return NOBODY
    players = (who for who in among if turn.get(Character, who).role is not Role.GUEST)
    return frozenset(who for who in players if _has(turn, who, field, wanted))


def _fault(turn: Turn, key: LockKey) -> str:
    name = str(key.value).partition("/")[0]
    return "" if name in book_of(turn).fields else f'{RULESET_FILE} has no field "{name}"'


SHEET = KeyKind(
    "sheet",
    find=_find,
    holders=_holders,
    written=lambda _, key: str(key.value),
    worded=lambda written: written.replace("/", " ", 1),
    fault=_fault,
)
