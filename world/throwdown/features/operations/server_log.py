"""What the server's log says of players: who came and went, and which powers were used. Never their words."""

import logging

from throwdown.engine import PowerUsed, Turn
from throwdown.features.accounts import LoggedIn, LoggedOut

log = logging.getLogger("throwdown")


def note_login(turn: Turn, event: LoggedIn) -> None:
    how = "was created" if event.new else "logged in"
    log.info("%s (#%d) %s from %s.", event.character.name, event.character.id, how, turn.address)


def note_logout(_: Turn, event: LoggedOut) -> None:
    how = "lost the link" if event.dropped else "logged out"
    log.info("%s (#%d) %s.", event.character.name, event.character.id, how)


def note_power(turn: Turn, event: PowerUsed) -> None:
    log.info("%s (#%d) used %s.", turn.me.name, turn.me.id, event.command.name)
