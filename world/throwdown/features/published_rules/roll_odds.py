"""Rolling dice, and working out the chances first."""

import attrs

from throwdown.chance import percent
from throwdown.engine import Character, Command, Refused, Turn, command, lines, playing, table
from throwdown.features.conflict import (
    CONFLICTS_BY_PARTY,
    Move,
    Opponent,
    State,
    Step,
    conflict_for,
    declare,
    dice_on,
    fight_of,
    require_arena,
    require_marks,
    require_willing,
    system_of,
    with_parties,
)
from throwdown.features.published_rules.attack import round_of
from throwdown.features.published_rules.combat import require_affordable
from throwdown.features.published_rules.model import rulebook
from throwdown.features.published_rules.rolls import ROLL, Attempt
from throwdown.features.sheets import find_stat, may_read_all, require_standing, sheet_of
from throwdown.rulesets.published.dice import Dice
from throwdown.rulesets.published.rolls import (
    Pool,
    feats_of,
    find_difficulty,
    reach,
    require_dice,
    sheet_pool,
)

_AGAINST_DIFFICULTY = "<what:skill or code>[=<difficulty:difficulty or feat>]"
_OPPOSED = "<what:skill> vs <who>/<theirs:skill>[=<difficulty:feat>]"


def _pool(turn: Turn, who: Character, typed: str) -> Pool:
    if typed[:1].isdecimal():
        return Pool("", Dice.parse(typed))
    return sheet_pool(rulebook(turn), sheet_of(turn, who.id), find_stat(turn, typed))


def _attempt(
    turn: Turn, given: Command, what: str, difficulty: str, who: Character | None, theirs: str
) -> Attempt:
    book = rulebook(turn)
    require_marks(what, [*book.attributes, *book.skills], given)
    attempt = Attempt(require_dice(_pool(turn, turn.me, what)))
    if who:
        attempt = attrs.evolve(attempt, rival=who.id, against=_pool(turn, who, find_stat(turn, theirs)))
    if difficulty:
        attempt = attrs.evolve(attempt, goal=find_difficulty(book, difficulty, attempt.pool.name))
    return attempt


def _roll(turn: Turn, attempt: Attempt, *, private: bool) -> None:
    me, book, pool = turn.me, rulebook(turn), attempt.pool
    rivals = [turn.get(Character, attempt.rival)] if attempt.rival else []
    if book.is_power(pool.name) and rivals and not attempt.goal:
        raise Refused(
            f"{pool.name} is a power, so end the command with =<feat>. +feats {pool.name} lists them."
        )
    if (conflict := round_of(turn, me.id)) is None:
        attempt.require_possible(book, pool)
        conflict = conflict_for(turn, ROLL, rivals, private=private)
    elif private:
        raise Refused("In a combat round a roll is one of your actions, so it cannot be private.")
    else:
        require_willing(turn, rivals)
        require_affordable(book, conflict.after(Step.CHANGE), me.id, sheet_of(turn, me.id), attempt)
    if any(each and book.is_fighting(each.name) for each in (pool, attempt.against)):
        _require_free_to_fight(turn, rivals)
    conflict = with_parties(turn, conflict, [one.id for one in rivals])
    declare(turn, conflict, Move(me.id, None, skill=pool.name, terms=attempt))


def _require_free_to_fight(turn: Turn, rivals: list[Character]) -> None:
    """Nobody is asked before they are rolled against, so it must not make them do what they could not."""
    require_standing(turn, turn.me)
    for rival in rivals:
        require_arena(turn)
        require_standing(turn, rival)
        if fight := fight_of(turn, rival.id):
            raise Refused(f"{rival.name} is busy in conflict #{fight.id}. Join it, or wait for it to end.")


@command(f"+roll {_OPPOSED}", f"+roll {_AGAINST_DIFFICULTY}", needs=(playing, dice_on))
def roll(turn: Turn, what: str, difficulty: str = "", who: Opponent | None = None, theirs: str = "") -> None:
    """Roll a skill, an attribute or a code such as 3D+2, for the room to see. Wounds count.

    Meeting a difficulty succeeds, and against someone else a tie goes to them. In a combat round, a roll is
    one of your actions and is made with the rest. A power succeeds only at a named feat within reach.
    """
    _roll(turn, _attempt(turn, roll, what, difficulty, who, theirs), private=False)


@command(f"+roll/private {_OPPOSED}", f"+roll/private {_AGAINST_DIFFICULTY}", needs=(playing, dice_on))
def roll_privately(
    turn: Turn, what: str, difficulty: str = "", who: Opponent | None = None, theirs: str = ""
) -> None:
    """Roll where only you, and anyone that you roll against, can see. A GM can read it by its number."""
    _roll(turn, _attempt(turn, roll_privately, what, difficulty, who, theirs), private=True)


@command(f"+odds {_OPPOSED}", f"+odds [{_AGAINST_DIFFICULTY}]", needs=(playing,))
def odds(
    turn: Turn, what: str = "", difficulty: str = "", who: Opponent | None = None, theirs: str = ""
) -> None:
    """See the exact chances of a roll. Alone, it shows the safe throws or chances in your conflicts."""
    if not what:
        turn.tell(_open_odds(turn))
        return
    if who and not may_read_all(turn, who, turn.me):
        raise Refused(f"{who.name}'s dice are not yours to see.")
    attempt, book = _attempt(turn, odds, what, difficulty, who, theirs), rulebook(turn)
    pool, goal = attempt.pool, attempt.goal
    if who and attempt.against:
        chance = pool.dice.chance_to_beat(attempt.against.dice, goal.target - 1 if goal else 0)
        meets = f" meets {goal.label} and" if goal else ""
        turn.tell(f"{pool}{meets} beats {who.name}'s {attempt.against}: {percent(chance)}.")
    elif goal:
        ways = f"{pool.dice.ways(goal.target):,} of {pool.dice.ways(0):,} rolls"
        turn.tell(f"{pool} meets {goal.label}: {percent(pool.dice.chance(goal.target))}, or {ways}.")
    else:
        goals = sorted(
            [*book.difficulties.values(), *feats_of(book, pool.name)], key=lambda goal: goal.target
        )
        rows = [[goal.name, goal.target, percent(pool.dice.chance(goal.target))] for goal in goals]
        turn.tell(
            lines(f"{pool} reaches {reach(book, pool)}.", table(["Difficulty", "Needs", "Chance"], rows))
        )


def _open_odds(turn: Turn) -> str:
    me = turn.me.id
    found = [
        system_of(turn, conflict).odds(turn, conflict, move)
        for conflict in turn.where(CONFLICTS_BY_PARTY, me)
        for move in conflict.live
        if conflict.state is State.WAITING and me in move.ends
    ]
    if not any(found):
        raise Refused(
            "You have nothing waiting to be thrown or rolled. Try +odds <skill or code>[=<difficulty>]."
        )
    return lines(*dict.fromkeys(found))
