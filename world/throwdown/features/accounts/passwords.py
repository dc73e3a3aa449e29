"""Setting passwords."""

from throwdown.engine import CHARACTERS_BY_ACCOUNT, Account, Refused, Session, Turn
from throwdown.features.accounts.events import PasswordChanged
from throwdown.features.accounts.sessions import disconnect

_LONGEST_PASSWORD = 1024
_CHANGED = "Your password was changed. Connect again with the new one."


def hashed(turn: Turn, password: str) -> str:
    if len(password) > _LONGEST_PASSWORD:
        raise Refused(f"A password has at most {_LONGEST_PASSWORD:,} characters.")
    return turn.passwords.hash(password)


def set_password(turn: Turn, account: Account, password_hash: str, named: int | None = None) -> int:
    """Change it, and close the account's connections other than the caller's. Returns how many closed.

    Only the departure of the `named` character is announced.
    """
    changed = turn.change(account, password_hash=password_hash)
    characters = frozenset(one.id for one in turn.where(CHARACTERS_BY_ACCOUNT, account.id))
    others = sorted(key for key in turn.presence.sessions_of(characters) if key != turn.session_id)
    for key in others:
        session = turn.get(Session, key)
        disconnect(turn, session, _CHANGED, announced=session.character == named)
    turn.emit_event(PasswordChanged(changed))
    return len(others)
