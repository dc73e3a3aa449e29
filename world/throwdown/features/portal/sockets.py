"""Logging a web socket in by the cookie that it was opened with."""

from throwdown.engine import ClientDataReceived, Data, Turn
from throwdown.features.accounts import log_in
from throwdown.features.portal.logins import SocketLogin, characters_of, login_with, own_login


def recognise_socket(turn: Turn, secret: str) -> None:
    if login := login_with(turn, secret):
        turn.add(SocketLogin(turn.session.id, login.id))


def answer(turn: Turn, event: ClientDataReceived) -> None:
    if event.package.lower() != "throwdown.session.login" or turn.actor is not None:
        return
    if login := own_login(turn):
        wanted = event.payload.get("character") if isinstance(event.payload, dict) else None
        for character in characters_of(turn, login):
            if str(character.id) == str(wanted or login.character):
                log_in(turn, character)
                return
    turn.tell("", data=Data("Throwdown.Session", None))
