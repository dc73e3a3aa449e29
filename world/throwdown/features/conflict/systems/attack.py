"""Declaring attacks, and passing."""

from collections.abc import Sequence

from throwdown.engine import Character, Refused, Turn, command, playing
from throwdown.features.conflict import lifecycle
from throwdown.features.conflict.arguments import Several, Stakes, require_marks
from throwdown.features.conflict.eligibility import conflict_for, dice_on, fight_of
from throwdown.features.conflict.records import Conflict
from throwdown.features.conflict.states import Step
from throwdown.features.conflict.system import owed
from throwdown.features.conflict.systems.combat import (
    COMBAT,
    PASS,
    action_of,
    require_affordable,
    round_before,
    strike,
)
from throwdown.features.safety import blocks_between
from throwdown.features.sheets import (
    catch_up,
    find_entry,
    gear_names,
    require_standing,
    rulebook,
    sheet_of,
    slots_called,
)
from throwdown.rules.book import Rulebook
from throwdown.rules.combat import best_weapon
from throwdown.rules.sheet import Sheet

_BARE_HANDS = ("bare hands", "fists", "unarmed", "no gear")


@command("+attack <targets:who[, who...]>[=<weapon>][/<stakes>]", needs=(playing, dice_on))
def attack(turn: Turn, targets: Several, weapon: str = "", stakes: Stakes = "") -> None:
    """Attack, with your best weapon unless you name another or `bare hands`. Each name is one action.

    Each action after your first in a round costs all of them a die. See `help combat`.
    """
    me, book = turn.me, rulebook(turn)
    conflict = conflict_for(turn, COMBAT, targets)
    for fighter in (me, *targets):
        require_standing(turn, fighter)
    sheet = sheet_of(turn, me.id)
    slot = _weapon(book, sheet, weapon) if weapon else best_weapon(book, sheet)
    moves = [strike(book, sheet, me.id, target.id, slot, stakes) for target in targets]
    require_affordable(book, conflict, me.id, sheet, *map(action_of, moves))
    if not conflict.moves and not conflict.private:
        standing = _still_standing(turn, [me, *targets])
        conflict = lifecycle.with_parties(turn, conflict, standing).after(Step.CHANGE, expected=standing)
    lifecycle.declare(turn, conflict, *moves)


def _weapon(book: Rulebook, sheet: Sheet, typed: str) -> int | None:
    """A skill stands for the best weapon that it wields."""
    if len(slots := slots_called(sheet, typed)) == 1:
        return slots[0]
    carried, skills = gear_names(sheet), [skill.name for skill in book.skills.values() if skill.combat]
    require_marks(typed, [*carried, *_BARE_HANDS, *skills], attack)
    noun, name = find_entry(typed, {"weapon": [*carried, *_BARE_HANDS], "combat skill": skills})
    if noun == "weapon":
        return carried.index(name) if name in carried else None
    slot = best_weapon(book, sheet, name)
    if slot is None and name != book.basics.bare_hands:
        raise Refused(f"You have no weapon ready for {name}. +gear shows what you carry.")
    return slot


def _still_standing(turn: Turn, fighters: Sequence[Character]) -> tuple[int, ...]:
    """The others from these fighters' last round who are here, and free to fight on."""
    me, named = turn.me, {one.id for one in fighters}
    rounds = filter(None, (round_before(turn, who, me.room) for who in named))
    before = {who for past in rounds for move in past.standing for who in move.ends} - named
    here = [one for one in turn.visible_in(me.room) if one.id in before and one.companion_of is None]
    for one in here:
        catch_up(turn, one.id)
    return tuple(
        one.id
        for one in here
        if not (sheet_of(turn, one.id).ko or fight_of(turn, one.id) or blocks_between(turn, me, one))
    )


def round_of(turn: Turn, who: int) -> Conflict | None:
    fight = fight_of(turn, who)
    return fight if fight and fight.system == COMBAT.name else None


@command("+pass", needs=(playing,))
def pass_round(turn: Turn) -> None:
    """Take no further action in this combat round. You do not dodge, so your attacks keep that die."""
    me, conflict = turn.me.id, round_of(turn, turn.me.id)
    asks = [ask for ask in owed(turn, conflict) if ask.who == me] if conflict else []
    if not (conflict and asks):
        raise Refused("No combat round is waiting for you. +conflict shows where things stand.")
    lifecycle.answer(turn, conflict, asks[0], PASS)
