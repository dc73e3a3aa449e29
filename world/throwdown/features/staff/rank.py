"""Nobody acts on an equal or a superior."""

from throwdown.engine import CHARACTERS_BY_ACCOUNT, Character, Refused, Role, Turn


def account_role(turn: Turn, account: int | None) -> Role:
    """The highest role of an account's characters."""
    return max((one.role for one in turn.where(CHARACTERS_BY_ACCOUNT, account)), default=Role.GUEST)


def require_junior(turn: Turn, target: Character, *, whole_account: bool = False) -> None:
    """What touches a whole account must outrank all of it, or a junior alt would be a way in."""
    if target.id == turn.me.id:
        raise Refused("You cannot do that to yourself.")
    role = max(target.role, account_role(turn, target.account)) if whole_account else target.role
    if role >= turn.me.role:
        raise Refused(f"Permission denied: you do not outrank {target.name}.")
