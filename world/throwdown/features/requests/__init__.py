"""Players' requests, and the staff queue in which reports, referrals and approvals also land."""

from throwdown.engine import Registry, Turn
from throwdown.features.accounts import CharacterDeleted, LoggedIn
from throwdown.features.requests import answering, asking, tickets
from throwdown.features.requests.reading import continued
from throwdown.features.requests.tickets import RequestClosed, close_request, file_request

__all__ = ["RequestClosed", "close_request", "continued", "file_request"]


def _forget(turn: Turn, event: CharacterDeleted) -> None:
    """The requests themselves stay, since a guest's report must outlast the guest."""
    turn.delete(turn.find(answering.ClosedWhileAway, event.character.id))


def install(registry: Registry) -> None:
    registry.settings(tickets.RequestLimits)
    registry.table("request", tickets.Ticket, tickets.TICKETS_BY_AUTHOR)
    registry.table("closed_while_away", answering.ClosedWhileAway)
    registry.history(tickets.ENTRIES, tickets.CLOSED, tickets.LISTINGS)
    registry.on(LoggedIn, answering.remind)
    registry.on(CharacterDeleted, _forget)
    registry.commands(
        "Requests",
        asking.request,
        asking.my_requests,
        asking.my_closed_requests,
        asking.read_mine,
        asking.add_to_mine,
        asking.close_mine,
        answering.jobs,
        answering.closed_jobs,
        answering.job,
        answering.claim,
        answering.unclaim,
        answering.reply,
        answering.note,
        answering.close,
        answering.reopen,
    )
