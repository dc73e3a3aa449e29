"""What the two sides of a challenge are told of their chances."""

from throwdown.engine import Turn, listed
from throwdown.features.conflict import Conflict, Move
from throwdown.features.published_rules.challenge.terms import prospects_of, sides
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import sheet_of
from throwdown.hands import FINGERS
from throwdown.rulesets.published.fingers import Prospects
from throwdown.rulesets.published.gear import tabs_left


def advice(turn: Turn, conflict: Conflict, moves: list[Move], who: int) -> str:
    """A party's chances in one throw, which settles two challenges if each has challenged the other."""
    said = [_both_ways(turn, conflict, moves, who) if moves[1:] else _one_way(turn, conflict, moves[0], who)]
    slots = {sides(conflict, move)[move.actor != who].slot: None for move in moves}
    used = (sheet_of(turn, who).gear[slot] for slot in slots if slot is not None)
    book = rulebook(turn)
    said += (
        f"Your {gear.kind} is on its last {book.words.tab}." for gear in used if tabs_left(book, gear) == 1
    )
    return " ".join(said)


def odds(turn: Turn, conflict: Conflict, move: Move) -> str:
    (attack, defence), prospects = sides(conflict, move), prospects_of(turn, conflict, move)
    aggressor, defender = (conflict.names[who] for who in move.ends)
    leader, throws = conflict.names[_leader(move, prospects)], _throws(prospects)
    safety = _unsafe(prospects, f"{leader}'s")
    if prospects.safe:
        safety = f"{leader} wins with {throws}, unless gear malfunctions."
    return (
        f"{aggressor} {attack.total:+} against {defender} {defence.total:+}. {safety}"
        f" {aggressor} wins {prospects.ways} of the {len(FINGERS) ** 2} pairs of throws."
    )


def _one_way(turn: Turn, conflict: Conflict, move: Move, who: int) -> str:
    prospects = prospects_of(turn, conflict, move)
    geared = {party: _tabs_at_risk(turn, conflict, move, party) for party in move.ends}
    leader, throws = _leader(move, prospects), _throws(prospects)
    other = conflict.names[move.opponent if who == move.actor else move.actor]
    if not prospects.safe:
        return _unsafe(prospects, "Your" if who == leader else f"{other}'s")
    if who == leader:
        unless = f", unless {other} throws the same and your gear malfunctions" if geared[who] else ""
        return f"You win with {throws}{unless}."
    if not geared[leader]:
        certain = len(prospects.best) == len(FINGERS)
        return (
            f"{other} wins whatever is thrown."
            if certain
            else f"{other} wins with {throws}, whatever you throw."
        )
    whose = "both sides'" if geared[who] else f"{other}'s"
    return f"{other} wins with {throws}, unless you throw the same and {whose} gear malfunctions."


def _tabs_at_risk(turn: Turn, conflict: Conflict, move: Move, who: int) -> int:
    slot = sides(conflict, move)[move.actor != who].slot
    return 0 if slot is None else tabs_left(rulebook(turn), sheet_of(turn, who).gear[slot])


def _both_ways(turn: Turn, conflict: Conflict, moves: list[Move], who: int) -> str:
    own, theirs = sorted(moves, key=lambda move: move.actor != who)
    first, second = (_who_is_safe(turn, conflict, move, who) for move in (own, theirs))
    each = f"{first} in yours, and {second} in {conflict.names[theirs.actor]}'s"
    both = f"{first} in each" if first == second else each
    return f"One throw serves both challenges. Unless gear malfunctions, {both}."


def _who_is_safe(turn: Turn, conflict: Conflict, move: Move, who: int) -> str:
    prospects = prospects_of(turn, conflict, move)
    leader = _leader(move, prospects)
    subject = "you win" if leader == who else f"{conflict.names[leader]} wins"
    return f"{subject} with {_throws(prospects)}" if prospects.safe else "no throw is sure to win"


def _unsafe(prospects: Prospects, whose: str) -> str:
    best = f" {whose} best is {_throws(prospects)}." if len(prospects.best) < len(FINGERS) else ""
    return f"Gear acts on this throw, so no number is sure to win.{best}"


def _leader(move: Move, prospects: Prospects) -> int:
    return move.actor if prospects.aggressor_ahead else move.opponent


def _throws(prospects: Prospects) -> str:
    least, *others = best = prospects.best
    if not others:
        return f"a {least}"
    if len(best) < len(FINGERS[least:]):
        return listed(map(str, best), "or")
    return f"{least} or more" if least else "any throw"
