"""A conflict as JSON. It is built from the beats told so far, so it cannot run ahead of them."""

from throwdown.engine import Turn, plain
from throwdown.features.conflict.buttons import buttons
from throwdown.features.conflict.records import Ask, Conflict, Facts, Move
from throwdown.features.conflict.system import System, system_of


def public_record(turn: Turn, conflict: Conflict, asks: list[Ask], *, with_stakes: bool) -> Facts:
    """`with_stakes` is false for a viewer whom a player's text in it may not reach."""
    system, beats = system_of(turn, conflict), conflict.beats_shown
    moves = [_move_record(system, conflict, move, with_stakes) for move in conflict.moves]
    for beat in beats:
        for number, facts in beat.facts.items():
            moves[number] |= facts
    return {
        "id": conflict.id,
        "state": conflict.state.value,
        "undone": conflict.undone,
        "kind": conflict.system,
        "pairs": [],
        "test": None,
        **system.arranged(moves),
        "rolls": [roll for beat in beats for roll in beat.rolls],
        "health": _health(conflict),
        "sides": [[conflict.names[who] for who in side] for side in conflict.sides],
        "waiting_for": list(dict.fromkeys(conflict.names[ask.who] for ask in asks)),
        "notes": [plain(note.text) for note in conflict.notes if with_stakes or note.author is None],
        "answers": [],
    }


def personal(
    turn: Turn, conflict: Conflict, record: Facts, asks: list[Ask], viewer: int, *, with_stakes: bool
) -> Facts:
    """The record with the answers that this viewer may give."""
    answers = buttons(turn, conflict, asks, viewer)
    if not with_stakes:  # nobody may agree to a text that they were not shown
        answers = [each for each in answers if each["label"] != "Agree"]
    return record | {"answers": answers}


def _health(conflict: Conflict) -> Facts:
    """Each fighter's health as the conflict began or, once it is decided, as it ended."""
    health = conflict.health | (conflict.outcome.health if conflict.outcome else {})
    return {
        conflict.names[who]: {"hp": each.hp, "max_hp": each.max_hp, "band": each.band}
        for who, each in health.items()
    }


def _move_record(system: System, conflict: Conflict, move: Move, with_stakes: bool) -> Facts:
    return {
        "aggressor": conflict.names[move.actor],
        "defender": conflict.names.get(move.target or 0),
        "stakes": plain(move.stakes) if with_stakes else "",
        "totals": None,
        "throws": None,
        "winner": None,
        "ended": move.ending and move.ending.step.value,
        **system.facts(conflict, move),
    }
