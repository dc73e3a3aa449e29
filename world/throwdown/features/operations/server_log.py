"""What the server's log says of players: who came and went, and which powers were used. Never their words."""

from throwdown.engine import Character, PowerUsed, Turn
from throwdown.features.accounts import LoggedIn, LoggedOut


def note_login(turn: Turn, event: LoggedIn) -> None:
    how = "was created" if event.new else "logged in"
    _note(turn, event.character, f"{how} from {turn.address}")


def note_logout(turn: Turn, event: LoggedOut) -> None:
    how = "lost the link" if event.dropped else "logged out"
    _note(turn, event.character, how)


def note_power(turn: Turn, event: PowerUsed) -> None:
    _note(turn, turn.me, f"used {event.command.name}")


def _note(turn: Turn, who: Character, what: str) -> None:
    turn.log(f"{who.name} (#{who.id}) {what}.")
