"""Pages: private lines to people anywhere, which wait for those who are not there."""

from throwdown.engine import Registry, Turn
from throwdown.features.accounts import CharacterDeleted, LoggedIn, LoggedOut
from throwdown.features.messaging.pruning import prune
from throwdown.features.pages import history, sending, waiting
from throwdown.features.safety import Evidence


def _forget(turn: Turn, event: CharacterDeleted) -> None:
    gone = event.character.id
    turn.delete(turn.find(sending.Away, gone))
    turn.delete(turn.find(waiting.Waiting, gone))
    if turn.histories.page(history.PAGES, gone, limit=1):
        prune(turn, history.PAGES, gone, keep=0)


def install(registry: Registry) -> None:
    registry.history(history.PAGES)
    registry.table("away", sending.Away)
    registry.table("waiting_pages", waiting.Waiting)
    registry.on(LoggedIn, waiting.deliver)
    registry.on(LoggedOut, waiting.link_dropped)
    registry.on(CharacterDeleted, _forget)
    registry.offer(Evidence, Evidence("Pages", history.evidence))
    registry.commands("Pages", sending.page, sending.reply, history.recall, sending.away)
