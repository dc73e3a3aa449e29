"""Mail on the portal."""

from throwdown.engine import FIRST_PAGE, PageNumber, Registry, Turn, command, playing
from throwdown.features.mail.mailbox import DELETED, OneMail, inbox, kept, outbox


def received(turn: Turn, page: PageNumber = FIRST_PAGE, to: str = "") -> dict[str, object]:
    letters, shown = inbox(turn).page(kept(turn), page, "")
    unread = kept(turn) - inbox(turn).read_by(turn.me.id)
    return {"path": "/mail", "letters": letters, "shown": shown, "unread": unread, "to": to}


def sent(turn: Turn, page: PageNumber = FIRST_PAGE) -> dict[str, object]:
    letters, shown = outbox(turn).page(outbox(turn).held, page, "")
    return {"path": "/mail/sent", "letters": letters, "shown": shown, "unread": (), "to": ""}


def trash(turn: Turn, page: PageNumber = FIRST_PAGE) -> dict[str, object]:
    letters, shown = inbox(turn).page(inbox(turn).marked(DELETED), page, "")
    return {"path": "/mail/trash", "letters": letters, "shown": shown, "unread": (), "to": ""}


def one_received(turn: Turn, number: int) -> dict[str, object] | None:
    if (letter := inbox(turn).one(number)) is None:
        return None
    return {
        "letter": letter,
        "text": turn.signed(letter.text, letter.author.name),
        "received": True,
        "deleted": number not in kept(turn),
        "unread": number not in inbox(turn).read_by(turn.me.id),
    }


def one_sent(turn: Turn, number: int) -> dict[str, object] | None:
    if (letter := outbox(turn).one(number)) is None:
        return None
    return {"letter": letter, "text": turn.signed(letter.text, turn.me), "received": False}


@command("portal/mail/read <mail>", needs=(playing,))
def mark_read(turn: Turn, mail: OneMail) -> None:
    """Naming a mail is what marks it as read."""


def add_pages(registry: Registry) -> None:
    registry.form_commands(mark_read)
    registry.view("/mail", received, "mailbox.html", needs=(playing,), nav="Mail", menu="account", order=20)
    registry.view("/mail/sent", sent, "mailbox.html", needs=(playing,))
    registry.view("/mail/trash", trash, "mailbox.html", needs=(playing,))
    registry.view("/mail/<int:number>", one_received, "mail.html", needs=(playing,))
    registry.view("/mail/sent/<int:number>", one_sent, "mail.html", needs=(playing,))
