"""Gear in the inventory. Carried, it is part of a sheet; anywhere else, it is a thing."""

from functools import partial

import attrs

from throwdown.engine import OBJECTS, Character, Line, Refused, Role, Thing, Turn, command, playing
from throwdown.features.published_rules.display import described, gear_details, gear_notes
from throwdown.features.published_rules.issued_gear import handed_on
from throwdown.features.published_rules.lookup import find_slot
from throwdown.features.published_rules.model import LooseGear, rulebook
from throwdown.features.rooms import HandedOver, InventoryItem, InventoryQuery, ThingSeen
from throwdown.features.sheets import (
    LIVE_PLAY,
    CharacterSettings,
    Practice,
    change_sheet,
    companion_of,
    sheet_of,
)
from throwdown.rulesets.published.gear import Gear
from throwdown.rulesets.published.sheet import entries_in, entries_of_gear, gear_names

STOWS = Line(
    actor="You stow your {gear}. It counts only when you name it, until you +gear/ready it.",
    room="{actor} stows the {gear}.",
)
READIES = Line(actor="You ready your {gear}.", room="{actor} readies the {gear}.")


def add_gear(turn: Turn, character: Character, gear: Gear) -> None:
    sheet, most = sheet_of(turn, character.id, LIVE_PLAY), turn.settings(CharacterSettings).carried_gear
    if len(sheet.gear) >= most:
        raise Refused(f"{character.name} cannot carry more gear: the limit is {most}.")
    change_sheet(turn, character.id, sheet.plus_gear(gear), LIVE_PLAY)


def list_gear(turn: Turn, event: InventoryQuery) -> None:
    book, sheet = rulebook(turn), sheet_of(turn, event.character_id)
    for slot, (name, gear) in enumerate(zip(gear_names(sheet), sheet.gear, strict=True)):
        unpack = partial(_unpack, turn, event.character_id, slot)
        notes, describe = partial(gear_notes, book, gear), partial(described, book, gear)
        event.packed.append(InventoryItem(name, notes, describe, unpack))


def _unpack(turn: Turn, holder: int, slot: int) -> Thing:
    _require_real(turn, holder)
    sheet = sheet_of(turn, holder, LIVE_PLAY)  # or handing it over in a slow scene would repair it
    piece = handed_on(turn, holder, sheet.gear[slot])
    change_sheet(turn, holder, sheet.without_gear(slot), LIVE_PLAY)
    kind = rulebook(turn).gear[piece.kind]
    thing = turn.add(Thing(turn.next_id(OBJECTS), kind.name, holder, description=kind.description))
    turn.add(LooseGear(thing.id, attrs.evolve(piece, stowed=False)))
    return thing


def pack(turn: Turn, event: HandedOver) -> None:
    holder, loose = turn.find(Character, event.thing.holder), _loose(turn, event.thing)
    if holder and loose:
        _require_real(turn, holder.id)
        if companion_of(turn, holder) is not None or holder.role is Role.GUEST:
            raise Refused(f"{holder.name} is only here for a while, and cannot take gear.")
        add_gear(turn, holder, loose.gear)
        turn.delete(loose)
        turn.delete(event.thing)


def describe_loose(turn: Turn, event: ThingSeen) -> None:
    if loose := _loose(turn, event.thing):
        event.lines.append(gear_details(rulebook(turn), loose.gear))


def _loose(turn: Turn, thing: Thing) -> LooseGear | None:
    """The gear that a thing is, if any. One whose kind has left the rulebook is just a thing."""
    loose = turn.find(LooseGear, thing.id)
    return loose if loose and entries_of_gear(loose.gear) <= entries_in(rulebook(turn)) else None


def _require_real(turn: Turn, character_id: int) -> None:
    if turn.find(Practice, character_id):
        raise Refused("Gear cannot change hands during practice, where its wear is not real. Step outside.")


def _set_stowed(turn: Turn, typed: str, *, stowed: bool) -> None:
    sheet = sheet_of(turn, turn.me.id)
    slot = find_slot(sheet, typed)
    gear = sheet.gear[slot]
    if gear.stowed == stowed:
        raise Refused(f"Your {gear.kind} is already {'stowed' if stowed else 'ready'}.")
    change_sheet(turn, turn.me.id, sheet.with_gear(slot, attrs.evolve(gear, stowed=stowed)))
    turn.show(STOWS if stowed else READIES, gear=gear.kind)


@command("+gear/stow <gear>", needs=(playing,))
def stow(turn: Turn, gear: str) -> None:
    """Put a piece of gear away, so that it is never picked for you and risks no tabs.

    It still counts in a challenge or an attack that names it. Stowed armour does not protect you.
    """
    _set_stowed(turn, gear, stowed=True)


@command("+gear/ready <gear>", needs=(playing,), aliases=("+gear/unstow", "+gear/draw"))
def ready(turn: Turn, gear: str) -> None:
    """Take out a piece of gear that you stowed."""
    _set_stowed(turn, gear, stowed=False)
