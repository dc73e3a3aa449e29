"""Challenges: open totals, sealed fingers, malfunctions on a match, and ties to the defender."""

import attrs

from throwdown.engine import Refused, Turn, excerpt, lines, link, listed
from throwdown.features.conflict import table
from throwdown.features.conflict.records import Ask, Conflict, Facts, Move, Said, answer_key
from throwdown.features.conflict.reveal import Reveal
from throwdown.features.conflict.system import Prompt, System
from throwdown.features.conflict.systems.choices import chosen_side, options
from throwdown.features.conflict.systems.terms import Terms, sides, totals
from throwdown.features.conflict.systems.verdicts import tell_batch
from throwdown.features.sheets import rulebook
from throwdown.rules.book import Rulebook
from throwdown.rules.challenge import Match, resolve_batch
from throwdown.rules.combat import most_damage
from throwdown.rules.fingers import (
    FINGERS,
    aggressor_leads,
    npc_throw,
    safe_throws,
    ways_to_win,
)
from throwdown.rules.gear import tabs_left
from throwdown.rules.totals import defences


class Challenge(System):
    name = noun = "challenge"
    bonus_unit = ""

    def declaration(self, conflict: Conflict, move: Move) -> list[Said]:
        aggressor, defender = (conflict.names[who] for who in move.ends)
        feat = move.read(Terms).feat
        opening = f"{aggressor} challenges {defender}" + (f" ({feat})" if feat else "")
        attack, defence = sides(conflict, move)
        return [move.announced(opening), Said(f"{aggressor} {attack}"), Said(f"{defender} {defence}")]

    def prompt(self, turn: Turn, conflict: Conflict, ask: Ask) -> Prompt:
        moves = [move for move in conflict.live if ask.concerns(move)]
        advice = [_advice(conflict, move, ask.who) for move in moves]
        if moves[1:]:
            roles = ("Challenging" if move.actor == ask.who else "Defending" for move in moves)
            advice = ["One throw serves both ways.", *map("{}: {}".format, roles, advice)]
        sheet, book = conflict.sheets[ask.who], rulebook(turn)
        slots = {sides(conflict, move)[move.actor != ask.who].slot: None for move in moves}
        for gear in (sheet.gear[slot] for slot in slots if slot is not None):
            if tabs_left(book, gear) == 1:
                advice.append(f"Your {gear.kind} is on its last tab.")
        challenged = [move for move in moves if move.target == ask.who]
        if not challenged:
            return Prompt(" ".join(advice), ("+ooc-agree",))
        return Prompt(" ".join(advice), ("+defend", "+decline" if challenged[0].declinable else "+concede"))

    def default(self, turn: Turn, conflict: Conflict, ask: Ask) -> int:
        move = next(move for move in conflict.live if ask.concerns(move))
        return npc_throw(*totals(conflict, move), turn.dice)

    def defend(self, turn: Turn, conflict: Conflict, against: str, choices: str) -> None:
        me, book = turn.me.id, rulebook(turn)
        move = _challenge_to_defend(turn, conflict, against, choices)
        terms, sheet = move.read(Terms), conflict.sheets[me]
        late = conflict.answer(move.actor, me) is not None
        if conflict.answer(me, move.actor) is not None:
            raise Refused("You have thrown, so your defence stands.")
        if late and terms.changed_late:
            raise Refused("You have had your one change since your challenger threw. +throw 0-5.")
        skills = defences(book, sheet, move.skill)
        side = chosen_side(book, sheet, skills, choices, terms.defence)[0]
        if side == terms.defence:
            offer = f"{link('+throw 0-5')} to keep it, or +defend <skill>[, <trait>][, <gear>]."
            turn.tell(lines(f"You defend at {side}.", options(book, sheet, skills), offer))
            return
        move = attrs.evolve(
            move, terms=attrs.evolve(terms, defence=side, changed_late=terms.changed_late or late)
        )
        news = f"{turn.me.name} now meets {conflict.names[move.actor]} at {sides(conflict, move)[1]}"
        table.revise(turn, conflict, [move], Said(news))

    def resolve(self, reveal: Reveal) -> None:
        conflict, moves = reveal.conflict, reveal.conflict.live
        matches = [
            Match(move.actor, move.opponent, *sides(conflict, move), reveal.hands(move)) for move in moves
        ]
        verdicts, reveal.after = resolve_batch(reveal.book, reveal.before, matches, reveal.turn.dice)
        tell_batch(reveal, list(zip(moves, verdicts, strict=True)))

    def most_harm(self, book: Rulebook, conflict: Conflict, move: Move, winner: int) -> int | None:
        ways = ways_to_win(*totals(conflict, move))
        if winner != move.actor:
            return 0 if ways < len(FINGERS) ** 2 else None
        if not ways:
            return None
        attacker, target = conflict.sheets[move.actor], conflict.sheets[move.opponent]
        return most_damage(book, attacker, move.slot, target) if move.hits else 0

    def odds(self, turn: Turn, conflict: Conflict, move: Move) -> str:
        first, second = totals(conflict, move)
        aggressor, defender = (conflict.names[who] for who in move.ends)
        leader = aggressor if aggressor_leads(first, second) else defender
        return (
            f"{aggressor} {first:+} against {defender} {second:+}. {leader} is safe with"
            f" {_throws(safe_throws(first, second))}, unless gear intervenes."
            f" {aggressor} wins {ways_to_win(first, second)} of the {len(FINGERS) ** 2} pairs of throws."
        )

    def facts(self, conflict: Conflict, move: Move) -> Facts:
        both = sides(conflict, move)
        return {"totals": [side.total for side in both], "sides": list(map(str, both))}

    def arranged(self, moves: list[Facts]) -> Facts:
        return {"pairs": moves, "test": next((move["test"] for move in moves if "test" in move), None)}


CHALLENGE = Challenge()


def _throws(safe: range) -> str:
    if safe == FINGERS:
        return "any throw"
    return f"{safe.start} or more" if safe[1:] else f"a {safe.start}"


def _advice(conflict: Conflict, move: Move, who: int) -> str:
    attack, defence = sides(conflict, move)
    safe = safe_throws(attack.total, defence.total)
    leader, side = (
        (move.actor, attack) if aggressor_leads(attack.total, defence.total) else (move.opponent, defence)
    )
    other = conflict.names[move.opponent if who == move.actor else move.actor]
    if who != leader and side.slot is None:
        return f"{other} is safe with {_throws(safe)}, and has no gear to malfunction."
    if who != leader:
        return (
            f"{other} is safe with {_throws(safe)}. Match {other}'s fingers and both your gear malfunctions."
        )
    if safe == FINGERS:
        return "Any throw is safe." if side.slot is None else f"Any throw is safe, unless {other} matches it."
    return f"Only {_throws(safe)} is safe, and {other} knows it."


def _challenge_to_defend(turn: Turn, conflict: Conflict, against: str, choices: str) -> Move:
    me = turn.me.id
    moves = [move for move in conflict.live if move.target == me]
    if not moves:
        raise Refused("Nobody is challenging you. +conflict shows what you owe.")
    if against:
        aggressor = conflict.party_called(against, [move.actor for move in moves])
        return next(move for move in moves if move.actor == aggressor)
    moves = [move for move in moves if answer_key(me, move.actor) not in conflict.answers] or moves[:1]
    if moves[1:]:
        typed = (f"+defend {conflict.names[move.actor]}={excerpt(choices) or '<skill>'}" for move in moves)
        raise Refused(f"Against whom? Type {listed(typed, 'or')}.")
    return moves[0]
