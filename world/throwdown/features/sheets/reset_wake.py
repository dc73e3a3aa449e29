"""Getting better sooner: treatment, a practice room's reset, and a GM's word."""

import attrs

from throwdown.engine import (
    DAY,
    Character,
    Kind,
    Line,
    Message,
    Refused,
    Someone,
    Turn,
    command,
    playing,
    spelt_out,
)
from throwdown.features.safety import blocks_between
from throwdown.features.sheets.model import EDIT_SHEETS, BeforeSheetChange, Practice
from throwdown.features.sheets.storage import catch_up, own_sheet, sheet_of, undo_practice, wake

RESETS = Line(
    actor="Your health and gear are as they were when you came in.",
    room="{actor} starts afresh, with the harm of practice undone.",
)


def admit_patient(turn: Turn, patient: Character) -> None:
    """Use up the patient's treatment for the day. What is undone on leaving a practice room is free."""
    for party in (turn.me, patient):
        turn.emit_event(BeforeSheetChange(party.id))
        catch_up(turn, party.id)
    own = own_sheet(turn, patient.id)
    if blocks_between(turn, turn.me, patient):
        raise Refused(f"You cannot treat {patient.name}.")
    if not own.sheet.hp_lost:
        raise Refused(f"{patient.name} is not hurt.")
    if turn.find(Practice, patient.id):
        return
    if own.treated is not None and (wait := own.treated + DAY - turn.now) > 0:
        raise Refused(f"{patient.name} has been treated today. Try again in {spelt_out(wait)}.")
    turn.add(attrs.evolve(own, treated=turn.now))


@command("+reset", needs=(playing,))
def reset(turn: Turn) -> None:
    """In a practice room, put your HP, KO and tabs back as they were when you came in.

    Your sparring partner starts afresh too. Leaving the room does the same.
    """
    me = turn.me
    turn.emit_event(BeforeSheetChange(me.id))
    catch_up(turn, me.id)
    if (own := turn.find(Practice, me.id)) is None:
        raise Refused("+reset works only in a practice room. Elsewhere, +heal and a day's rest mend harm.")
    undo_practice(turn, own)
    for partner in turn.visible_in(me.room):
        if partner.companion_of == me.id and (practice := turn.find(Practice, partner.id)):
            turn.emit_event(BeforeSheetChange(partner.id))
            undo_practice(turn, practice)
    turn.show(RESETS)


@command("+gm/wake <who>", needs=(EDIT_SHEETS,))
def gm_wake(turn: Turn, who: Someone) -> None:
    """Lift the KO bar from a character, who then has at least 1 HP. Their room sees that you did."""
    if not sheet_of(turn, who.id).ko:
        raise Refused(f"{who.name} is not knocked out.")
    turn.emit_event(BeforeSheetChange(who.id))
    wake(turn, who.id)
    text = f"GM {turn.me.name} wakes {who.name}, who may fight again."
    if who.companion_of is None and not who.hidden:
        turn.send(Message(text, Kind.RULES, place=who.room), turn.presence.in_room(who.room) | {turn.me.id})
    else:
        turn.send(Message(text), frozenset((turn.me.id, who.id)))
