"""Declaring attacks, and passing."""

from collections.abc import Sequence

from throwdown.engine import Character, Refused, Turn, command, playing
from throwdown.features.conflict import (
    Conflict,
    Several,
    Stakes,
    Step,
    answer,
    conflict_for,
    declare,
    dice_on,
    fight_of,
    owed,
    require_marks,
    with_parties,
)
from throwdown.features.published_rules.combat import (
    COMBAT,
    PASS,
    action_of,
    require_affordable,
    round_before,
    strike,
)
from throwdown.features.published_rules.lookup import slots_called
from throwdown.features.published_rules.model import rulebook
from throwdown.features.safety import blocks_between
from throwdown.features.sheets import catch_up, companion_of, find_entry, require_standing, sheet_of
from throwdown.rulesets.published.book import Rulebook
from throwdown.rulesets.published.combat import best_weapon
from throwdown.rulesets.published.sheet import Sheet, gear_names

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
        conflict = with_parties(turn, conflict, standing).after(Step.CHANGE, expected=standing)
    declare(turn, conflict, *moves)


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
    rounds = filter(None, (round_before(turn, who, turn.place) for who in named))
    before = {who for past in rounds for move in past.standing for who in move.ends} - named
    here = [
        one for one in turn.visible_in(turn.place) if one.id in before and companion_of(turn, one) is None
    ]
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
    answer(turn, conflict, asks[0], PASS)
