"""Changing a draft under the published rules."""

from functools import partial

import attrs

from throwdown.engine import Refused, Turn, command, listed, playing
from throwdown.features.published_rules.lookup import SkillName, StatName, find_rank, means_none
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import edit_each, find_entry, open_draft, save_draft
from throwdown.rulesets.published.book import Rulebook
from throwdown.rulesets.published.chargen import with_attribute, with_skill
from throwdown.rulesets.published.dice import Dice
from throwdown.rulesets.published.gear import new_gear
from throwdown.rulesets.published.sheet import Sheet


@command("+chargen/set <stat:attribute or skill>=<dice>", needs=(playing,))
def set_dice(turn: Turn, stat: StatName, dice: str) -> None:
    """Set dice in your draft, such as 3D+1. Each pip costs a point, and three pips make a die.

    A skill costs the pips by which it is above its attribute, and moves with that attribute.
    """
    book, draft = rulebook(turn), open_draft(turn)
    if stat in book.skills and means_none(dice):
        save_draft(turn, draft.without_skill(stat), f"{stat} is removed")
        return
    code = Dice.parse(dice)
    changed = (
        with_skill(book, draft, stat, code)
        if stat in book.skills
        else with_attribute(book, draft, stat, code)
    )
    save_draft(turn, changed, f"{stat} is {code}")


@command("+chargen/rank <skill>=<rank>", needs=(playing,))
def set_rank(turn: Turn, skill: SkillName, rank: str) -> None:
    """Set a skill's rank in your draft. Its bonus counts in challenges."""
    draft, rank = open_draft(turn), find_rank(turn, rank)
    save_draft(turn, with_skill(rulebook(turn), draft, skill, rank=rank), f"{skill} is {rank}")


def _with_entry(book: Rulebook, draft: Sheet, typed: str) -> tuple[Sheet, str]:
    noun, name = find_entry(typed, {"skill": book.skills, "trait": book.traits, "gear": book.gear})
    if noun == "gear":
        if name not in book.chargen.gear_choices:
            raise Refused(f"Nobody starts with that. Choose from {listed(book.chargen.gear_choices, 'or')}.")
        if len(draft.gear) >= book.chargen.gear:
            raise Refused(f"The limit for gear is {book.chargen.gear}. +chargen/remove a piece first.")
        return draft.plus_gear(new_gear(book, name)), f"{name} is added"
    if name in (draft.skills if noun == "skill" else draft.traits):
        raise Refused(f"Your draft already has {name}.")
    if noun == "skill":
        draft = with_skill(book, draft, name)
        return draft, f"{name} is {draft.skills[name].dice}"
    return attrs.evolve(draft, traits=(*draft.traits, name)), f"{name} is added"


def _without_entry(draft: Sheet, typed: str) -> tuple[Sheet, str]:
    kinds = [gear.kind for gear in draft.gear]
    noun, name = find_entry(typed, {"drafted skill": draft.skills, "trait": draft.traits, "gear": kinds})
    if noun == "gear":
        draft = draft.without_gear(kinds.index(name))
    else:
        draft = draft.without_trait(name) if noun == "trait" else draft.without_skill(name)
    return draft, f"{name} is removed"


@command("+chargen/add <names:skill, trait or gear[, ...]>", needs=(playing,))
def add(turn: Turn, names: str) -> None:
    """Add skills, traits or gear to your draft, with commas between. See +skills, +traits and +gear/list."""
    edit_each(turn, names, partial(_with_entry, rulebook(turn)))


@command("+chargen/remove <names:skill, trait or gear[, ...]>", needs=(playing,))
def remove(turn: Turn, names: str) -> None:
    """Take skills, traits or gear out of your draft, with commas between."""
    edit_each(turn, names, _without_entry)
