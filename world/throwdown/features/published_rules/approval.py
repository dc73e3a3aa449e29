"""A draft becomes the sheet once: at +chargen/done, or when staff approve it."""

import attrs

from throwdown.engine import (
    Character,
    Player,
    Power,
    Prose,
    Refused,
    Role,
    Turn,
    command,
    lines,
    link,
    listed,
    playing,
)
from throwdown.features.published_rules.model import rulebook
from throwdown.features.requests import RequestClosed, close_request, file_request
from throwdown.features.sheets import (
    CharacterSettings,
    OwnSheet,
    Practice,
    SheetDraft,
    career_of,
    catch_up,
    change_sheet,
    credit,
    own_sheet,
    tables_text,
)
from throwdown.rulesets.published.book import Rulebook
from throwdown.rulesets.published.chargen import archetype_of, budgets, faults, parted_with, rebuilt
from throwdown.rulesets.published.gear import Gear
from throwdown.rulesets.published.health import with_harm_of
from throwdown.rulesets.published.sheet import Sheet
from throwdown.rulesets.published.view import view

APPROVE = Power("approve characters", Role.GM)


def require_unmade(turn: Turn) -> None:
    if career_of(turn, turn.me.id).made:
        raise Refused("Your character is made. +xp improves it, and a GM can +chargen/reopen it.")


def draft_faults(book: Rulebook, own: OwnSheet[Sheet, Gear], draft: Sheet) -> list[str]:
    found = list(faults(book, draft))
    missing = parted_with(own.sheet, own.kit)
    if missing and len(draft.gear) > (most := max(book.chargen.gear - len(missing), 0)):
        names = listed(piece.kind for piece in missing)
        found.append(f"The starting {names} cannot be traded in, so the limit for gear is {most}.")
    return found


def _require_sound(turn: Turn, draft: SheetDraft[Sheet]) -> None:
    if found := draft_faults(rulebook(turn), own_sheet(turn, draft.id), draft.sheet):
        raise Refused(lines("That draft cannot be played yet.", *found))


def _apply(turn: Turn, draft: SheetDraft[Sheet]) -> None:
    catch_up(turn, draft.id)
    book, own = rulebook(turn), own_sheet(turn, draft.id)
    if practice := turn.find(Practice, draft.id):
        # Wear from practice must not pass to the new gear, nor real wear be lost with the old.
        sheet = rebuilt(book, with_harm_of(own.sheet, practice.before), own.kit, draft.sheet)
        turn.change(practice, before=sheet)
    else:
        sheet = rebuilt(book, own.sheet, own.kit, draft.sheet)
    turn.add(attrs.evolve(own, kit=draft.sheet.gear))
    change_sheet(turn, draft.id, sheet)
    if spent := turn.add(attrs.evolve(career_of(turn, draft.id), made=True)).spent:
        credit(turn, draft.id, spent, "returned by +chargen", spent=-spent)
    turn.delete(draft)


@command("+chargen/done", "+chargen/done <anyway:anyway>", needs=(playing,))
def done(turn: Turn, anyway: str = "") -> None:
    """Check your draft and make it your sheet, for good. With no draft, keep the sheet that you have.

    Your starting gear is traded in for the draft's. Wounds, torn tabs and gear that you were given stay.
    If this game approves characters, the draft goes to staff first.
    """
    require_unmade(turn)
    me, book = turn.me, rulebook(turn)
    insists = anyway.lower() == "anyway"
    if (draft := turn.find(SheetDraft, me.id)) is None:
        if not insists:
            raise Refused(
                "You have no draft: see +chargen. To keep your sheet for good, +chargen/done anyway."
            )
        turn.add(attrs.evolve(career_of(turn, me.id), made=True))
        turn.tell("You keep the sheet that you have.")
        return
    if draft.request is not None:
        raise Refused(f"Your draft is already with staff, as request {draft.request}.")
    _require_sound(turn, draft)
    unspent = [each.name for each in budgets(book, draft.sheet) if each.unspent]
    if unspent and not insists and not archetype_of(book, draft.sheet):
        raise Refused(
            f"You have {listed(unspent)} left. Use them, or give them up with +chargen/done anyway."
        )
    if turn.settings(CharacterSettings).approval:
        _submit(turn, draft)
    else:
        _apply(turn, draft)
        turn.tell(f"Your character is made. See your {link('+sheet')}.")


def _submit(turn: Turn, draft: SheetDraft[Sheet]) -> None:
    name = turn.me.name
    how = f"+chargen/approve {name}, or +chargen/reject {name}=<reason>"
    text = tables_text(view(rulebook(turn), draft.sheet))
    number = file_request(turn, f"Approve {name}'s sheet", text, category="approval", attachment=how)
    turn.change(draft, request=number)
    turn.tell(f"Your draft is with staff as request {number}. Play on with your present sheet meanwhile.")


@command("+chargen/cancel", needs=(playing,))
def cancel(turn: Turn) -> None:
    """Take your draft back from staff, or throw away one that they do not have."""
    if (draft := turn.find(SheetDraft, turn.me.id)) is None:
        raise Refused("You have no draft.")
    if draft.request is None:
        turn.delete(draft)
        turn.tell("Your draft is thrown away.")
    else:
        close_request(turn, draft.request)


def _submitted(turn: Turn, who: Character) -> tuple[SheetDraft[Sheet], int]:
    draft = turn.find(SheetDraft, who.id)
    if draft is None or draft.request is None:
        raise Refused(f"{who.name} has no draft waiting for approval. Those that wait are in +jobs.")
    return draft, draft.request


@command("+chargen/approve <who>", needs=(APPROVE,))
def approve(turn: Turn, who: Player) -> None:
    """Make a waiting draft that character's sheet, and close its request."""
    draft, request = _submitted(turn, who)
    _require_sound(turn, draft)
    _apply(turn, draft)
    close_request(turn, request)
    turn.tell(f"You approve {who.name}'s sheet.")
    turn.notify(who.id, f"{turn.me.name} has approved your character. See your {link('+sheet')}.")


@command("+chargen/reject <who>=<reason>", needs=(APPROVE,))
def reject(turn: Turn, who: Player, reason: Prose) -> None:
    """Give a waiting draft back to its player, who sees your reason in +chargen."""
    draft, request = _submitted(turn, who)
    turn.change(draft, request=None, remark=f"{turn.me.name} sent it back: {reason}")
    close_request(turn, request)
    turn.tell(f"You send {who.name}'s draft back.")
    turn.notify(who.id, f"{turn.me.name} has sent your draft back: {reason}")


@command("+chargen/reopen <who>", needs=(APPROVE,))
def reopen(turn: Turn, who: Player) -> None:
    """Let a player use +chargen once more. When they finish, they get back all the XP that they spent."""
    career = career_of(turn, who.id)
    if not career.made:
        raise Refused(f"{who.name} can already use +chargen.")
    turn.add(attrs.evolve(career, made=False))
    turn.tell(f"{who.name} can use +chargen again.")
    turn.notify(who.id, f"{turn.me.name} has let you use {link('+chargen')} again.")


def hand_back(turn: Turn, event: RequestClosed) -> None:
    """A request that is closed by any other route leaves no draft waiting for ever."""
    draft = turn.find(SheetDraft, event.author)
    if draft and draft.request == event.number:
        turn.change(draft, request=None)
        turn.notify(
            draft.id, f"Your draft is no longer with staff, and you can change it: {link('+chargen')}."
        )
