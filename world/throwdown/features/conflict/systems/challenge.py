"""Challenges: open totals, sealed fingers, malfunctions on a match, and ties to the defender."""

import attrs

from throwdown.engine import Refused, Turn, excerpt, lines, link, listed
from throwdown.features.conflict import table
from throwdown.features.conflict.records import Ask, Conflict, Facts, Move, Said, answer_key
from throwdown.features.conflict.reveal import Reveal, effects_of, sum_of
from throwdown.features.conflict.system import Prompt, System
from throwdown.features.conflict.systems.choices import chosen_side, options
from throwdown.features.sheets import rulebook
from throwdown.rules.book import Rulebook
from throwdown.rules.challenge import GearEvent, Match, Score, Verdict, resolve_batch
from throwdown.rules.combat import most_damage
from throwdown.rules.fingers import (
    FINGERS,
    Hands,
    aggressor_leads,
    npc_throw,
    safe_throws,
    ways_to_win,
)
from throwdown.rules.gear import tabs_left
from throwdown.rules.totals import Side, defences


@attrs.frozen
class Terms:
    attack: Side
    defence: Side
    feat: str = ""
    difficulty: int = 0
    changed_late: bool = False  # the defender has had their one change after the aggressor's throw


def sides(conflict: Conflict, move: Move) -> tuple[Side, Side]:
    """The aggressor's and the defender's, with any GM's bonuses."""
    terms = move.read(Terms)
    both = {move.actor: terms.attack, move.opponent: terms.defence}
    for bonus in conflict.bonuses:
        if bonus.who in both:
            both[bonus.who] = both[bonus.who].plus(bonus.label, bonus.amount)
    return both[move.actor], both[move.opponent]


def totals(conflict: Conflict, move: Move) -> tuple[int, int]:
    attack, defence = sides(conflict, move)
    return attack.total, defence.total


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
        reveal.show_hands()
        reveal.next_beat()
        for move, verdict in zip(moves, verdicts, strict=True):
            _tell_gear(reveal, move, verdict)
        reveal.next_beat()
        for move, verdict in zip(moves, verdicts, strict=True):
            _tell_verdict(reveal, move, verdict)
        reveal.next_beat()
        for move, verdict in zip(moves, verdicts, strict=True):
            if verdict.hit:
                reveal.tell_hit(move, verdict.hit)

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
    return listed(map(str, safe), "or") if safe[1:] else f"a {safe.start}"


def _advice(conflict: Conflict, move: Move, who: int) -> str:
    first, second = totals(conflict, move)
    safe, other = (
        safe_throws(first, second),
        conflict.names[move.opponent if who == move.actor else move.actor],
    )
    if aggressor_leads(first, second) != (who == move.actor):
        return (
            f"{other} is safe with {_throws(safe)}. Match {other}'s fingers and both your gear malfunctions."
        )
    if safe == FINGERS:
        return f"Any throw is safe, unless {other} matches it."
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


def _tell_gear(reveal: Reveal, move: Move, verdict: Verdict) -> None:
    hands, scores = reveal.hands(move), (verdict.aggressor, verdict.defender)
    if hands.tie:
        reveal.word("match", *move.ends)
        reveal.show(move, malfunctions=[_torn(score) for score in scores])
    for who, score in zip(move.ends, scores, strict=True):
        for event in score.events:
            _tell_event(reveal, who, event, hands, broke=score.gear_broke and event is score.events[-1])
            if event.ability or event.results[1:]:
                thrown = [hands.first, hands.second]
                reveal.show(
                    move,
                    test={
                        "call": None,
                        "throws": thrown,
                        "parity": hands.parity.value,
                        "tie": hands.tie,
                        "won": None,
                    },
                )
        if hands.tie and not _torn(score):
            reveal.word("no_tab", who)


def _torn(score: Score) -> str | None:
    return next((event.text for event in score.events if event.tab), None)


def _tell_event(reveal: Reveal, who: int, event: GearEvent, hands: Hands, *, broke: bool) -> None:
    told = {"gear": event.gear, "text": event.text, "effects": effects_of(event.results, broke=broke)}
    if event.ability:
        reveal.word("ability", who, ability=event.ability, sum=sum_of(hands), **told)
    else:
        reveal.word("tab", who, tab=event.tab, **told)


def _tell_verdict(reveal: Reveal, move: Move, verdict: Verdict) -> None:
    first, second, won = verdict.aggressor.total, verdict.defender.total, verdict.aggressor_wins
    if verdict.aggressor.forfeits or verdict.defender.forfeits:
        name = "defender_forfeits" if won else "aggressor_forfeits"
    else:
        name = "win" if won else "tie" if first == second else "hold"
    reveal.word(name, *move.ends, first=first, second=second)
    reveal.show(move, adjusted=[first, second])
    if (terms := move.read(Terms)).feat:
        reveal.word("feat", *move.ends, skill=move.skill, feat=terms.feat, difficulty=terms.difficulty)
    reveal.decide(move, move.actor if won else move.target)
    if won and (result := reveal.book.skills[move.skill].result):
        reveal.say(result)
