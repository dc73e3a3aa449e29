"""How often e-mail may be asked for, so that nobody can use the game to flood a mailbox."""

from hashlib import sha256

import attrs

from throwdown.engine import Turn, timer

_MOST_KEPT = 50_000


@attrs.frozen
class EmailAllowance:
    id: int  # a hash of what is counted, so that it holds no address
    used: int


def take_allowance(turn: Turn, counted: str, most: int, seconds: float) -> bool:
    """Count one more use, unless there have been `most` in the `seconds` that began with the first."""
    key = int.from_bytes(sha256(f"{counted} {seconds}".encode()).digest()[:6])
    if found := turn.find(EmailAllowance, key):
        if found.used >= most:
            return False
        turn.change(found, used=found.used + 1)
    elif len(turn.keys(EmailAllowance)) >= _MOST_KEPT:
        return False
    else:
        turn.add(EmailAllowance(key, 1))
        turn.schedule(renew, key, seconds)
    return True


@timer("core.email_allowance")
def renew(turn: Turn, key: int) -> None:
    turn.delete(turn.find(EmailAllowance, key))
