"""Reading `Search+2 vs Bo/Stealth=Moderate # for the tin`."""

import re

import attrs

from throwdown.engine import Character, Command, Refused, Turn, among, find_nearby, fold
from throwdown.expressions import Expression, Name, parse, parse_start
from throwdown.features.conflict import require_marks, stakes_of
from throwdown.features.dice.model import RollRequest, StatDice
from throwdown.features.dice.rules import NUMBER, dice_hidden, dice_rules
from throwdown.features.sheets import find_stat, ruleset

# A usage cannot split these, since `7d10>=8` has an = of its own, and a reason may have anything.
_REASON = re.compile(r"(?<!\bvs )#", re.IGNORECASE)
_EQUALS = re.compile(r"(?<![<>!=])=(?!=)")
_VERSUS = re.compile(r"\s(?:vs\.\s*|(?:vs|versus)\s+)", re.IGNORECASE)
_NUMBER_AND_WORDS = re.compile(rf"({NUMBER.pattern})\s+([^\W\d].*)")


def _split(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    first, *rest = pattern.split(text, maxsplit=1)
    return first.strip(), "".join(rest).strip()


def read_request(
    turn: Turn, given: Command, what: str, difficulty: str, who: str, theirs: str, reason: str
) -> RollRequest:
    """`what` is the whole of a typed line. A form may give the other parts separately."""
    what, comment = _split(_REASON, what)
    what, after_equals = _split(_EQUALS, what)
    what, after_vs = _split(_VERSUS, what)
    rules, difficulty = dice_rules(turn), difficulty or after_equals
    typed, words = _expression(turn, given, what)
    dice = rules.dice(turn, turn.me, typed)
    if not dice.expression.has_dice:
        raise Refused("There are no dice in that. Try 1d20, 2d6+3 or 4dF, or see: help dice")
    if after_vs and not difficulty and _is_difficulty(turn, after_vs, dice):
        difficulty = after_vs
    elif after_vs:
        who, _, theirs = map(str.strip, after_vs.partition("/"))
    if found := _NUMBER_AND_WORDS.fullmatch(difficulty):
        difficulty, words = found[1], f"{words} {found[2]}"
    reason = " ".join(f"{words} {comment} {reason}".split())
    goal = rules.goal(turn, difficulty, dice) if difficulty else None
    request = RollRequest(typed, dice, goal, reason and stakes_of(turn, reason))
    return _opposed(turn, given, request, find_nearby(turn, who), theirs) if who else request


def _expression(turn: Turn, given: Command, text: str) -> tuple[Expression, str]:
    """And the words after it. Only whole dice take them, since `Search moderate` has only lost its `=`."""
    stats = ruleset(turn).stats
    if not re.search(r"[-+*/(−]", text):
        require_marks(text, stats, given)
    typed, words = parse_start(text, stats)
    for name in typed.names:
        require_marks(name, stats, given)
    if typed.has_text:
        raise Refused("A roll has no words in quotes. Give a reason after #, as in: 2d6 # for the tin")
    return typed, words


def _is_difficulty(turn: Turn, typed: str, dice: StatDice) -> bool:
    """What follows `vs`. A difficulty's whole name outranks a character's, and part of one does not."""
    names = [fold(name) for name in dice_rules(turn).difficulties(turn, dice)]
    if NUMBER.fullmatch(typed) or _NUMBER_AND_WORDS.fullmatch(typed) or fold(typed) in names:
        return True
    if among(turn, typed, list(turn.visible_in(turn.place))):
        return False
    return any(name.startswith(fold(typed)) for name in names)


def _opposed(turn: Turn, given: Command, request: RollRequest, rival: Character, named: str) -> RollRequest:
    """The rival resists with their best, unless the roller names something that the rules would not."""
    opposing = dice_rules(turn).opposing(turn, rival, request.dice)
    theirs, words = _expression(turn, given, named) if named else (None, "")
    if words:
        raise Refused(f"Put # before a reason.\n{given.syntax}")
    hidden = dice_hidden(turn, rival.id)  # so naming a stat must not show whether they have it
    alone = theirs and isinstance(theirs.root, Name) and find_stat(turn, theirs.root.name)
    if opposing and (theirs is None or hidden or alone in opposing):
        bonus = any(sign > 0 and not isinstance(term, Name) for sign, term in request.typed.terms)
        return attrs.evolve(request, rival=rival, theirs=parse(opposing[0], opposing), irregular=bonus)
    if hidden:
        raise Refused(f"Roll one of your stats against {rival.name}, who resists as the rules say.")
    if theirs is None:
        raise Refused(f"Say what {rival.name} rolls, as in: {request.typed} vs {rival.name}/{request.typed}")
    return attrs.evolve(request, rival=rival, theirs=theirs, irregular=True)
