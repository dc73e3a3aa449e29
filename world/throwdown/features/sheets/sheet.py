"""Reading a sheet."""

import json

from throwdown.engine import Someone, Turn, command, heading, lines, link, playing
from throwdown.features.rooms import CharacterSeen
from throwdown.features.sheets.display import (
    clearance_name,
    field,
    gear_table,
    health,
    sections,
    whole_sheet,
)
from throwdown.features.sheets.json_record import may_read_all, may_read_xp, sheet_record
from throwdown.features.sheets.lookup import gear_names
from throwdown.features.sheets.model import Practice, career_of, rulebook
from throwdown.features.sheets.storage import knockout_length, sheet_of
from throwdown.rules.health import wound_band


@command("+sheet [<who>]", needs=(playing,), aliases=("score",))
def show_sheet(turn: Turn, who: Someone | None = None) -> None:
    """Show your sheet, or someone else's.

    Dice are for +roll and +attack, and a skill that is not listed rolls its attribute. The bonuses of a
    rank, one trait and one piece of gear add up to your total in a +challenge.
    """
    who = who or turn.me
    book, sheet, career = rulebook(turn), sheet_of(turn, who.id), career_of(turn, who.id)
    top = lines(
        heading(who.name),
        field("Health", health(book, sheet)),
        field("Knocked out", f"no fighting {knockout_length(turn, who.id)}." if sheet.ko else ""),
        field("Clearance", clearance_name(book, sheet.clearance)),
        field("XP", f"{career.xp:,}" if career.xp and may_read_xp(who, turn.me) else ""),
    )
    body = whole_sheet(book, sheet) if may_read_all(turn, who, turn.me) else gear_table(book, sheet)
    turn.tell(sections(top, body, _advice(turn) if who.id == turn.me.id else ""))


def _advice(turn: Turn) -> str:
    practising, made = turn.find(Practice, turn.me.id), career_of(turn, turn.me.id).made
    return lines(
        f"Harm in this room is only practice. Leave or {link('+reset')} to undo it." if practising else "",
        "" if made else f"Play this sheet as it is, or make your own with {link('+chargen')}.",
    )


@command("+sheet/json [<who>]", needs=(playing,))
def show_record(turn: Turn, who: Someone | None = None) -> None:
    """Show a sheet as one line of JSON, for scripts."""
    turn.tell(json.dumps(sheet_record(turn, who or turn.me, turn.me)))


def show_outwardly(turn: Turn, event: CharacterSeen) -> None:
    sheet = sheet_of(turn, event.character.id)
    event.carried += gear_names(sheet)
    if sheet.hp_lost:
        event.lines.append(field("Health", wound_band(rulebook(turn), sheet).name))
