"""The staff pages of the portal, besides the request queue: moderation, the audit, backups and health."""

from throwdown.engine import Character, Page, Registry, Turn, playing
from throwdown.features.moderation import TAKE_DOWN, public_kinds, public_texts
from throwdown.features.portal import add_screen
from throwdown.features.requests import HANDLE, Ticket
from throwdown.features.sheets import SheetDraft

# Each is a command's own reply, with the forms of a template under it.
_SCREENS = (
    ("/staff/gags", "@gag/list", "Gags", "gag_forms.html"),
    ("/staff/bans", "@ban/list", "Bans", "ban_forms.html"),
    ("/staff/invitations", "@invitation/list", "Invitations", "invitation_forms.html"),
    ("/staff/audit", "@audit", "Audit", ""),
    ("/staff/backups", "@backup/list", "Backups", "backup_forms.html"),
    ("/staff/health", "@stats", "Health", ""),
)


def moderation(turn: Turn, kind: str = "", place: str = "", page: int = 1) -> dict[str, object]:
    texts = public_texts(turn, kind, place) if kind and place else []
    shown = Page(page, len(texts), "")
    listed = shown.of(texts, lambda one: len(one.text))
    return {"kinds": public_kinds(turn), "kind": kind, "place": place, "texts": listed, "shown": shown}


def approval(turn: Turn, ticket: Ticket) -> dict[str, object] | None:
    draft = turn.find(SheetDraft, ticket.author)
    return {"name": turn.get(Character, draft.id).name} if draft and draft.request == ticket.id else None


def viewer(turn: Turn) -> dict[str, object]:
    """The query of a panel that is only forms or links."""
    return {"viewer": turn.me}


def install(registry: Registry) -> None:
    registry.view(
        "/staff/moderation",
        moderation,
        "moderation.html",
        needs=(TAKE_DOWN,),
        nav="Moderation",
        menu="staff",
        order=20,
    )
    registry.panel("staff request", approval, "approval_forms.html", needs=(HANDLE,))
    registry.panel("masthead", viewer, "staff_link.html", needs=(HANDLE,))
    for order, (path, name, title, forms) in enumerate(_SCREENS, 30):
        add_screen(registry, path, name, title, order=order)
        if forms:
            registry.panel(path, viewer, forms, needs=(playing,))
