"""+chargen: edits go to a draft, which does nothing until it is finished."""

from collections.abc import Callable
from functools import partial

import attrs

from throwdown.engine import (
    Refused,
    Turn,
    check_name_count,
    choose,
    command,
    heading,
    lines,
    link,
    listed,
    playing,
    table,
)
from throwdown.features.published_rules.approval import draft_faults, require_unmade
from throwdown.features.published_rules.display import clearance_name
from throwdown.features.published_rules.lookup import SkillName, StatName, find_rank, means_none
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import SheetDraft, field, find_entry, own_sheet, sections, tables_text
from throwdown.rulesets.published.book import Rulebook
from throwdown.rulesets.published.chargen import budgets, empty_draft, with_attribute, with_skill
from throwdown.rulesets.published.dice import Dice
from throwdown.rulesets.published.gear import new_gear
from throwdown.rulesets.published.sheet import Sheet, new_sheet, newcomer_sheet
from throwdown.rulesets.published.view import view

_NEXT = f"Change it with +chargen/set, /rank, /add and /remove. Keep it with {link('+chargen/done')}."


def _draft(turn: Turn) -> Sheet:
    """Until they pick another start, a player edits the newcomers' archetype."""
    require_unmade(turn)
    draft = turn.find(SheetDraft, turn.me.id)
    if draft and draft.request is not None:
        raise Refused(f"Your draft is with staff as request {draft.request}. +chargen/cancel takes it back.")
    return draft.sheet if draft else newcomer_sheet(rulebook(turn))


def _save(turn: Turn, sheet: Sheet, news: str) -> None:
    earlier = turn.find(SheetDraft, turn.me.id)
    turn.add(SheetDraft(turn.me.id, sheet, remark=earlier.remark if earlier else ""))
    turn.tell(lines(f"Draft: {news}.", _standing(turn, sheet)))


def _standing(turn: Turn, draft: Sheet) -> str:
    book = rulebook(turn)
    left = [f"{each.name} {each.unspent}" for each in budgets(book, draft) if each.unspent]
    faults = draft_faults(book, own_sheet(turn, turn.me.id), draft)
    return lines(field("Left to spend", ", ".join(left) or "nothing"), *faults)


def _introduction(book: Rulebook) -> str:
    rows = [[link(each.name, f"+chargen {each.name}"), each.description] for each in book.archetypes.values()]
    return lines(
        heading("Make your character"),
        table(["Archetype", "About"], rows),
        f"Try one with +chargen <archetype>, or spend the points yourself with {link('+chargen/new')}.",
        "Nothing changes until +chargen/done, which you can use once.",
    )


@command("+chargen [<archetype>]", needs=(playing,), aliases=("+cg",))
def chargen(turn: Turn, archetype: str = "") -> None:
    """Make your own sheet. Name an archetype to start your draft from it; alone, this shows your draft.

    You keep playing your present sheet until +chargen/done. See `help chargen`.
    """
    book = rulebook(turn)
    require_unmade(turn)
    if archetype:
        _draft(turn)
        turn.add(
            SheetDraft(turn.me.id, new_sheet(book, choose(archetype, book.archetypes.values(), "archetype")))
        )
    if (draft := turn.find(SheetDraft, turn.me.id)) is None:
        turn.tell(_introduction(book))
        return
    top = lines(heading("Your draft"), field("Clearance", clearance_name(book, draft.sheet.clearance)))
    advice = (
        lines(draft.remark, _NEXT)
        if draft.request is None
        else f"It is with staff as request {draft.request}."
    )
    turn.tell(
        sections(top, tables_text(view(book, draft.sheet)), lines(_standing(turn, draft.sheet), advice))
    )


@command("+chargen/list", needs=(playing,))
def archetypes(turn: Turn) -> None:
    """List the archetypes."""
    turn.tell(_introduction(rulebook(turn)))


@command("+chargen/new", needs=(playing,))
def new(turn: Turn) -> None:
    """Start your draft again from nothing, with all of the points to spend."""
    _draft(turn)
    turn.add(SheetDraft(turn.me.id, empty_draft(rulebook(turn))))
    chargen.run(turn)


@command("+chargen/set <stat:attribute or skill>=<dice>", needs=(playing,))
def set_dice(turn: Turn, stat: StatName, dice: str) -> None:
    """Set dice in your draft, such as 3D+1. Each pip costs a point, and three pips make a die.

    A skill costs the pips by which it is above its attribute, and moves with that attribute.
    """
    book, draft = rulebook(turn), _draft(turn)
    if stat in book.skills and means_none(dice):
        _save(turn, draft.without_skill(stat), f"{stat} is removed")
        return
    code = Dice.parse(dice)
    changed = (
        with_skill(book, draft, stat, code)
        if stat in book.skills
        else with_attribute(book, draft, stat, code)
    )
    _save(turn, changed, f"{stat} is {code}")


@command("+chargen/rank <skill>=<rank>", needs=(playing,))
def set_rank(turn: Turn, skill: SkillName, rank: str) -> None:
    """Set a skill's rank in your draft. Its bonus counts in challenges."""
    draft, rank = _draft(turn), find_rank(turn, rank)
    _save(turn, with_skill(rulebook(turn), draft, skill, rank=rank), f"{skill} is {rank}")


def _each(turn: Turn, names: str, edit: Callable[[Sheet, str], tuple[Sheet, str]]) -> None:
    """Make one edit for each name. If any is refused, none is made."""
    check_name_count(names)
    draft, news = _draft(turn), []
    for name in [name.strip() for name in names.split(",") if name.strip()] or [names]:
        draft, done = edit(draft, name)
        news.append(done)
    _save(turn, draft, listed(news))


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
    _each(turn, names, partial(_with_entry, rulebook(turn)))


@command("+chargen/remove <names:skill, trait or gear[, ...]>", needs=(playing,))
def remove(turn: Turn, names: str) -> None:
    """Take skills, traits or gear out of your draft, with commas between."""
    _each(turn, names, _without_entry)
