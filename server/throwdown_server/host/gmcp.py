"""Handles the GMCP messages that clients send."""

import msgspec

from throwdown.engine import ClientDataAgreed, ClientDataMalformed, ClientDataReceived, Data, Kind, plain
from throwdown.engine.game import Game
from throwdown.engine.markup import scrub
from throwdown_server.wire import Negotiation

_LONGEST = 8192
_SAY = "throwdown.say"  # a player's own words, so it has the limits of a line


def negotiated(game: Game, now: float, connection: int, client: Negotiation) -> None:
    if client.gmcp and connection in game.state.sessions.rows:
        game.run(now, connection, lambda turn: turn.emit_event(ClientDataAgreed()))


def receive(game: Game, now: float, connection: int, message: bytes) -> None:
    """Raises `Pending` if a login must wait for a password hash."""
    name, body, *_ = *message.split(None, 1), b"", b""
    package = scrub(name[:100].decode("ascii", "replace"))
    try:
        if len(body) > _LONGEST and package.lower() != _SAY:
            raise ValueError(f"It is over {_LONGEST:,} bytes long")
        payload = msgspec.json.decode(body) if body.strip() else None
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        reason = f"{error}."
        game.run(now, connection, lambda turn: turn.emit_event(ClientDataMalformed(package, reason)))
        return
    match package.lower(), payload:
        case "char.login.credentials", {"account": str(account), "password": str(password)}:
            _log_in(game, now, connection, f'connect "{account.rpartition(":")[2]}" {password}')
        case lowered, _:
            received, spoken = ClientDataReceived(package, payload), lowered == _SAY
            game.run(now, connection, lambda turn: turn.emit_event(received), counted=spoken)
            if spoken:
                game.state.last_input[connection] = now


def _log_in(game: Game, now: float, connection: int, line: str) -> None:
    """Log in by running `connect`, so that every limit and ban applies."""
    sessions, outbox = game.state.sessions.rows, game.batch.outbox
    before = len(outbox)
    if sessions[connection].character is None and not sessions[connection].capture:
        game.line(now, connection, line)
    result: dict[str, object] = {"success": sessions[connection].character is not None}
    if not result["success"]:
        refusals = [message.text for _, message in outbox[before:] if message.kind is Kind.REFUSAL]
        result["message"] = plain(" ".join(refusals))
    game.run(now, connection, lambda turn: turn.tell("", data=Data("Char.Login.Result", result)))
