"""Letting the server answer for a character."""

from enum import StrEnum

import attrs

from throwdown.engine import Character, Turn
from throwdown.features.conflict.records import Ask, Conflict, Wants
from throwdown.features.sheets import companion_of, fights_by_itself, health_of


class StanceStyle(StrEnum):
    DODGE = "dodge"
    STAND = "stand"
    FIGHT = "fight"


@attrs.frozen
class Stance:
    id: int  # a character's
    style: StanceStyle


def style_of(turn: Turn, who: int) -> StanceStyle | None:
    character = turn.get(Character, who)
    if character.account is None and (companion_of(turn, character) or fights_by_itself(turn, who)):
        return StanceStyle.FIGHT
    stance = turn.find(Stance, who)
    return stance.style if stance else None


def answers_itself(turn: Turn, conflict: Conflict, ask: Ask) -> bool:
    character = turn.get(Character, ask.who)
    if ask.wants == Wants.CONSENT:  # only a sparring partner agrees to anything
        return companion_of(turn, character) is not None
    if ask.who in conflict.fled:
        return True
    in_round = conflict.fight and ask.against is None and ask.wants in (Wants.DEFENCE, Wants.ACTION)
    if in_round and health_of(turn, ask.who).ko:
        return True
    if style_of(turn, ask.who) is None:
        return False
    return character.account is None or (conflict.fight and ask.defending)
