"""Declaring a challenge."""

from throwdown.engine import HOUR, Refused, Turn, command, playing
from throwdown.features.conflict import lifecycle
from throwdown.features.conflict.archive import has_lost
from throwdown.features.conflict.arguments import Opponent, Stakes, require_marks
from throwdown.features.conflict.eligibility import challenges_on, conflict_for
from throwdown.features.conflict.records import Move
from throwdown.features.conflict.systems.challenge import CHALLENGE
from throwdown.features.conflict.systems.choices import chosen_side
from throwdown.features.conflict.systems.terms import ChallengeTerms
from throwdown.features.sheets import find_skill, require_standing, rulebook, sheet_of
from throwdown.rules.rolls import require_reach, sheet_pool
from throwdown.rules.totals import best_defence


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
    lifecycle.declare(
        turn, conflict, Move(me.id, who.id, stakes, skill.name, attack.slot, skill.hits, retry, terms)
    )
