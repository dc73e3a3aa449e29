"""Declaring a challenge."""

from throwdown.engine import HOUR, Refused, Turn, command, playing
from throwdown.features.conflict import (
    Move,
    Opponent,
    Stakes,
    challenges_on,
    conflict_for,
    declare,
    has_lost,
    require_marks,
)
from throwdown.features.published_rules.challenge.choices import chosen_side
from throwdown.features.published_rules.challenge.system import CHALLENGE
from throwdown.features.published_rules.challenge.terms import ChallengeTerms
from throwdown.features.published_rules.lookup import find_skill
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import require_standing, sheet_of
from throwdown.rulesets.published.rolls import require_reach, sheet_pool
from throwdown.rulesets.published.totals import best_defence


@command(
    "+challenge <who>=<choices:skill[, feat][, trait][, gear]>[/<stakes>]", needs=(playing, challenges_on)
)
def challenge(turn: Turn, who: Opponent, choices: str, stakes: Stakes = "") -> None:
    """Try something that another character resists. You both see the totals, and then you each `+throw`.

    Your best trait and gear are used unless you name others, or `no trait` or `no gear`. A power needs one of
    its feats. The stakes are what happens if you win. See `help challenges`.
    """
    me, book = turn.me, rulebook(turn)
    first, _, rest = choices.partition(",")
    require_marks(first, book.skills, challenge)
    skill = book.skills[find_skill(turn, first.strip())]
    conflict = conflict_for(turn, CHALLENGE, [who])
    if any(move.actor == me.id for move in conflict.standing):
        raise Refused(f"You have made your one challenge in #{conflict.id}. +conflict shows what you owe.")
    if fighting := book.is_fighting(skill.name):
        require_standing(turn, me)
        require_standing(turn, who)
    sheet = sheet_of(turn, me.id)
    attack, feat = chosen_side(book, sheet, [skill.name], rest)
    if feat or skill.power:
        require_reach(book, sheet_pool(book, sheet, skill.name), feat)
    defence = best_defence(book, sheet_of(turn, who.id), skill.name)
    terms = (
        ChallengeTerms(attack, defence, feat.name, feat.target) if feat else ChallengeTerms(attack, defence)
    )
    retry = not fighting and has_lost(turn, CHALLENGE.name, who.id, skill.name, HOUR)
    declare(turn, conflict, Move(me.id, who.id, stakes, skill.name, attack.slot, skill.hits, retry, terms))
