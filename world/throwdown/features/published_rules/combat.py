"""Combat rounds: every attack, dodge and roll is declared first, and all are rolled together."""

from collections.abc import Iterable
from itertools import islice

import attrs

from throwdown.chance import percent
from throwdown.engine import MINUTE, Refused, Turn, matches
from throwdown.features.conflict import (
    Ask,
    Conflict,
    ConflictTiming,
    Facts,
    Move,
    Prompt,
    Reveal,
    RulesLine,
    StanceStyle,
    State,
    System,
    Wants,
    answer,
    answer_key,
    recent,
    style_of,
)
from throwdown.features.published_rules.beats import land, roll_for, shown
from throwdown.features.published_rules.model import rulebook
from throwdown.features.published_rules.rolls import Attempt, tell_attempt
from throwdown.features.sheets import sheet_of
from throwdown.rulesets.published.book import Rulebook
from throwdown.rulesets.published.combat import attack_skill, best_weapon, defence, lands, most_damage
from throwdown.rulesets.published.dice import NO_DICE
from throwdown.rulesets.published.errors import RuleError
from throwdown.rulesets.published.rolls import Pool, Roll, among_actions, reach, sheet_pool
from throwdown.rulesets.published.sheet import Sheet

PASS, DODGE = 0, 1


@attrs.frozen
class Strike:
    pool: Pool  # before the round's other actions are counted
    weapon: str


def strike(book: Rulebook, sheet: Sheet, actor: int, target: int, slot: int | None, stakes: str = "") -> Move:
    skill = attack_skill(book, sheet, slot)
    weapon = "bare hands" if slot is None else f"the {sheet.gear[slot].kind}"
    return Move(
        actor, target, stakes, skill, slot, hits=True, terms=Strike(sheet_pool(book, sheet, skill), weapon)
    )


def action_of(move: Move) -> Attempt:
    return Attempt(move.read(Strike).pool) if move.target else move.read(Attempt)


def _dodge(book: Rulebook, sheet: Sheet) -> Attempt:
    return Attempt(sheet_pool(book, sheet, book.basics.dodge))


def _attacks_on(conflict: Conflict, who: int) -> list[Move]:
    return [move for move in conflict.live if move.target == who]


def actions_of(conflict: Conflict, who: int) -> int:
    return sum(move.actor == who for move in conflict.standing) + (conflict.answer(who) == DODGE)


def _in_round(conflict: Conflict, who: int, pool: Pool, more: int = 0) -> Pool:
    """A pool after all of a character's actions, `more` further ones, and any GM's bonuses."""
    pool = among_actions(pool, actions_of(conflict, who) + more)
    for bonus in conflict.bonuses_of(who):
        pool = pool.plus(bonus.label, bonus.amount)
    return pool


def _dodge_pool(turn: Turn, conflict: Conflict, who: int) -> Pool:
    """What they would dodge with, whether or not they have said so yet."""
    pool = _dodge(rulebook(turn), sheet_of(turn, who)).pool
    return _in_round(conflict, who, pool, more=conflict.answer(who) != DODGE)


def require_affordable(book: Rulebook, conflict: Conflict, who: int, sheet: Sheet, *further: Attempt) -> None:
    """Refuse further actions that would leave any in the round below 1D, or a power's feat out of reach."""
    actions = [*further, *(action_of(move) for move in conflict.live if move.actor == who)]
    actions += [_dodge(book, sheet)] * (conflict.answer(who) == DODGE)
    for action in actions:
        action.require_possible(book, _in_round(conflict, who, action.pool, len(further)))


def _can_add(turn: Turn, conflict: Conflict, who: int, name: str) -> bool:
    book, sheet = rulebook(turn), sheet_of(turn, who)
    try:
        require_affordable(book, conflict, who, sheet, Attempt(sheet_pool(book, sheet, name)))
    except RuleError:
        return False
    return not sheet.ko


def round_before(turn: Turn, who: int, room: int) -> Conflict | None:
    """The round that a character has just fought in this room."""
    latest = islice(recent(turn, who, COMBAT.name, turn.settings(ConflictTiming).answer_minutes * MINUTE), 1)
    return next((past for past in latest if past.room == room and past.state is State.RESOLVED), None)


class Combat(System):
    name = "combat"
    noun = "round"
    bonus_unit = "D"

    def declaration(self, conflict: Conflict, move: Move) -> list[RulesLine]:
        actor, pool = conflict.names[move.actor], action_of(move).pool
        if move.target is None:
            goal = move.read(Attempt).goal
            against = f" against {goal.label}" if goal else ""
            return [RulesLine(f"{actor} will also roll {pool}{against}, as one action.")]
        target, weapon = conflict.names[move.target], move.read(Strike).weapon
        return [move.announced(f"{actor} attacks {target} with {weapon} ({pool})")]

    def asks(self, conflict: Conflict) -> Iterable[Ask]:
        attacked = {move.target: None for move in conflict.live if move.target}
        busy = {who for move in conflict.standing for who in move.ends}
        yield from (Ask(who, None, Wants.DEFENCE, defending=True) for who in attacked)
        yield from (Ask(who, None, Wants.ACTION) for who in conflict.expected if who not in busy)

    def reopens(self, conflict: Conflict, move: Move) -> list[str]:
        """To pass while nobody is attacking you is not to give up your dodge."""
        return [answer_key(move.target)] if move.target and not _attacks_on(conflict, move.target) else []

    def prompt(self, turn: Turn, conflict: Conflict, ask: Ask) -> Prompt:
        book, who = rulebook(turn), ask.who
        if ask.wants == Wants.ACTION:
            return Prompt(
                "The next round has begun, and waits briefly for you: +attack <who>, or +pass.", ("+pass",)
            )
        advice, commands = "You have no dice left to dodge with, so +pass.", ["+pass"]
        acting = actions_of(conflict, who)
        if _can_add(turn, conflict, who, book.basics.dodge):
            cost = ", and 1D off your other actions" if acting else ""
            advice = f"+defend to dodge ({_dodge_pool(turn, conflict, who).dice}{cost}), or +pass."
            commands.insert(0, "+defend")
        if not acting:
            commands.insert(0, f"+attack {conflict.names[_attacks_on(conflict, who)[0].actor]}")
            advice += f" To strike back, first {commands[0]}."
        return Prompt(advice, tuple(commands))

    def default(self, turn: Turn, conflict: Conflict, ask: Ask) -> int:
        book = rulebook(turn)
        willing = ask.defending and style_of(turn, ask.who) is not StanceStyle.STAND
        return DODGE if willing and _can_add(turn, conflict, ask.who, book.basics.dodge) else PASS

    def answered(self, conflict: Conflict, ask: Ask, value: int) -> str:
        return "will dodge" if value == DODGE else "passes"

    def strike_back(self, turn: Turn, conflict: Conflict, ask: Ask) -> Move | None:
        book, who, sheet = rulebook(turn), ask.who, sheet_of(turn, ask.who)
        if any(move.actor == who for move in conflict.moves):
            return None
        before = None if ask.defending else round_before(turn, who, conflict.room)
        foes = [move.actor for move in _attacks_on(before or conflict, who) if move.actor in conflict.parties]
        slot = best_weapon(book, sheet)
        if not foes or not _can_add(turn, conflict, who, attack_skill(book, sheet, slot)):
            return None
        return strike(book, sheet, who, foes[0], slot)

    def defend(self, turn: Turn, conflict: Conflict, against: str, choices: str) -> None:
        me, book = turn.me.id, rulebook(turn)
        if choices and not matches(choices, [book.basics.dodge], lambda name: (name,)):
            raise Refused(f"In combat the one defence is {book.basics.dodge}. Just type +defend.")
        if not _attacks_on(conflict, me):
            raise Refused("Nobody is attacking you in this round. If they do, you will be asked.")
        if conflict.answer(me) == DODGE:
            raise Refused("You are already dodging, and one dodge meets every attack in the round.")
        sheet = sheet_of(turn, me)
        require_affordable(book, conflict, me, sheet, _dodge(book, sheet))
        answer(turn, conflict, Ask(me, None, Wants.DEFENCE), DODGE)

    def resolve(self, reveal: Reveal) -> None:
        conflict, turn = reveal.conflict, reveal.turn
        attacks: list[tuple[Move, Roll]] = []
        for move in conflict.live:
            pool = _in_round(conflict, move.actor, action_of(move).pool)
            if move.target is None:
                tell_attempt(reveal, move, pool)
                continue
            rolled = roll_for(reveal, move.actor, "attack", pool)
            reveal.word("attack", *move.ends, roll=shown(rolled))
            attacks.append((move, rolled))
        reveal.next_beat()
        dodges: dict[int, Roll] = {}
        for who in {move.opponent: None for move, _ in attacks if conflict.answer(move.opponent) == DODGE}:
            dodges[who] = roll_for(reveal, who, "dodge", _dodge_pool(turn, conflict, who))
            reveal.word("dodge", who, roll=shown(dodges[who]))
        landed = [
            move for move, rolled in attacks if _tell_attack(reveal, move, rolled, dodges.get(move.opponent))
        ]
        reveal.next_beat()
        for move in landed:
            land(reveal, move)
        reveal.next_beat()

    def land(self, reveal: Reveal, move: Move) -> None:
        land(reveal, move)

    def actions(self, conflict: Conflict, who: int) -> int:
        return actions_of(conflict, who)

    def check_bonus(self, turn: Turn, conflict: Conflict, who: int) -> None:
        require_affordable(rulebook(turn), conflict, who, sheet_of(turn, who))

    def most_harm(self, turn: Turn, conflict: Conflict, move: Move, winner: int) -> int | None:
        book = rulebook(turn)
        attack, floor = _in_round(conflict, move.actor, action_of(move).pool), book.options.standing_defence
        if winner != move.actor:
            best = max(floor, reach(book, _dodge_pool(turn, conflict, winner)))
            return 0 if attack.dice.totals.start <= best else None
        if reach(book, attack) <= floor:
            return None
        return most_damage(book, sheet_of(turn, move.actor), move.slot, sheet_of(turn, move.opponent))

    def odds(self, turn: Turn, conflict: Conflict, move: Move) -> str:
        if move.target is None:
            return ""
        book, (actor, target) = rulebook(turn), (conflict.names[who] for who in move.ends)
        dice = _in_round(conflict, move.actor, action_of(move).pool).dice
        dodge = _dodge_pool(turn, conflict, move.target).dice
        past, unopposed = (
            percent(dice.chance_to_beat(each, book.options.standing_defence)) for each in (dodge, NO_DICE)
        )
        return f"{actor}'s {dice} hits {target}: {past} past a {dodge} dodge, {unopposed} with none."

    def arranged(self, moves: list[Facts]) -> Facts:
        return {"pairs": [move for move in moves if move["defender"]]}


COMBAT = Combat()


def _tell_attack(reveal: Reveal, move: Move, attack: Roll, dodge: Roll | None) -> bool:
    book = rulebook(reveal.turn)
    hit, to_beat = lands(book, attack, dodge), defence(book, dodge)
    reveal.word("lands" if hit else "misses", *move.ends, first=attack.total, second=to_beat)
    reveal.show(move, attack=attack.total, defence=to_beat)
    reveal.decide(move, move.actor if hit else move.target)
    return hit
