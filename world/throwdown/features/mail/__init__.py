"""Mail between characters."""

from throwdown.engine import Registry
from throwdown.features.accounts import CharacterDeleted, LoggedIn
from throwdown.features.mail import mailbox, reading, writing
from throwdown.features.safety import Evidence


def install(registry: Registry) -> None:
    registry.history(mailbox.RECEIVED, mailbox.SENT)
    registry.timers(mailbox.purge_some)
    registry.on(LoggedIn, reading.greet)
    registry.on(CharacterDeleted, mailbox.forget)
    registry.offer(Evidence, Evidence("Mail", mailbox.evidence))
    registry.commands(
        "Mail",
        writing.mail,
        writing.quick,
        writing.reply,
        writing.reply_all,
        writing.forward,
        writing.add,
        writing.proof,
        writing.edit,
        writing.retitle,
        writing.copy_to,
        writing.send,
        writing.abort,
        reading.list_mail,
        reading.read,
        reading.read_next,
        reading.mark_unread,
        reading.search_mail,
        reading.list_sent,
        reading.review,
        reading.delete,
        reading.undelete,
        reading.trash,
        reading.purge,
    )
