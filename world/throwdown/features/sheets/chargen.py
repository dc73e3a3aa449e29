"""+chargen: edits go to a draft, which does nothing until it is finished."""

from collections.abc import Callable, Sequence
from typing import Any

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
from throwdown.features.sheets.chargen_rules import DraftChoice, chargen_rules
from throwdown.features.sheets.display import field, labels_text, sections, tables_text
from throwdown.features.sheets.model import SheetDraft, career_of, ruleset
from throwdown.features.sheets.storage import own_sheet
from throwdown.ruleset import Budget, NpcTemplate, Section


@attrs.frozen
class DraftView:
    """The actor's own draft, for any screen to draw. With none begun, it is the one that they would edit."""

    made: bool  # if so, nothing can be changed until a GM reopens it
    begun: bool
    request: int | None  # while it waits for approval
    remark: str
    archetypes: Sequence[NpcTemplate]
    sections: Sequence[Section]
    choices: Sequence[DraftChoice]
    budgets: Sequence[Budget]
    faults: Sequence[str]


def draft_view(turn: Turn) -> DraftView:
    me, rules = turn.me.id, chargen_rules(turn)
    stored = turn.find(SheetDraft, me)
    draft = stored or SheetDraft(me, ruleset(turn).new_sheet())
    return DraftView(
        career_of(turn, me).made,
        stored is not None,
        draft.request,
        draft.remark,
        list(rules.archetypes(turn).values()),
        ruleset(turn).view(draft.sheet),
        rules.choices(turn, draft.sheet),
        rules.budgets(turn, draft.sheet),
        rules.faults(turn, own_sheet(turn, me), draft.sheet),
    )


def require_unmade(turn: Turn) -> None:
    if career_of(turn, turn.me.id).made:
        raise Refused("Your character is made. +xp improves it, and a GM can +chargen/reopen it.")


def open_draft(turn: Turn) -> Any:
    """The sheet that the actor may edit. Until they pick another start, that is the newcomers' archetype."""
    require_unmade(turn)
    draft = turn.find(SheetDraft, turn.me.id)
    if draft and draft.request is not None:
        raise Refused(f"Your draft is with staff as request {draft.request}. +chargen/cancel takes it back.")
    return draft.sheet if draft else ruleset(turn).new_sheet()


def save_draft(turn: Turn, sheet: Any, news: str) -> None:
    earlier = turn.find(SheetDraft, turn.me.id)
    turn.add(SheetDraft(turn.me.id, sheet, remark=earlier.remark if earlier else ""))
    turn.tell(lines(f"Draft: {news}.", _what_is_left(turn, sheet)))


def edit_each(turn: Turn, names: str, edit: Callable[[Any, str], tuple[Any, str]]) -> None:
    """Make one edit to the draft for each name. If any is refused, none is made."""
    check_name_count(names)
    draft, news = open_draft(turn), []
    for name in [name.strip() for name in names.split(",") if name.strip()] or [names]:
        draft, done = edit(draft, name)
        news.append(done)
    save_draft(turn, draft, listed(news))


def _what_is_left(turn: Turn, draft: Any) -> str:
    rules = chargen_rules(turn)
    left = [f"{each.name} {each.unspent}" for each in rules.budgets(turn, draft) if each.unspent]
    faults = rules.faults(turn, own_sheet(turn, turn.me.id), draft)
    return lines(field("Left to spend", ", ".join(left) or "nothing"), *faults)


def _introduction(turn: Turn) -> str:
    found = chargen_rules(turn).archetypes(turn).values()
    rows = [[link(each.name, f"+chargen {each.name}"), each.description] for each in found]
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
    rules = chargen_rules(turn)
    require_unmade(turn)
    if archetype:
        open_draft(turn)
        chosen = choose(archetype, rules.archetypes(turn).values(), "archetype")
        turn.add(SheetDraft(turn.me.id, rules.start(turn, chosen.name)))
    if (draft := turn.find(SheetDraft, turn.me.id)) is None:
        turn.tell(_introduction(turn))
        return
    view = ruleset(turn).view(draft.sheet)
    advice = lines(draft.remark, f"Change it with {rules.editing}. Keep it with {link('+chargen/done')}.")
    if draft.request is not None:
        advice = f"It is with staff as request {draft.request}."
    top = lines(heading("Your draft"), labels_text(view))
    turn.tell(sections(top, tables_text(view), lines(_what_is_left(turn, draft.sheet), advice)))


@command("+chargen/list", needs=(playing,))
def archetypes(turn: Turn) -> None:
    """List the archetypes."""
    turn.tell(_introduction(turn))


@command("+chargen/new", needs=(playing,))
def new(turn: Turn) -> None:
    """Start your draft again from nothing, with all of the points to spend."""
    open_draft(turn)
    turn.add(SheetDraft(turn.me.id, chargen_rules(turn).start(turn)))
    chargen.run(turn)
