"""Who has which role."""

from typing import Annotated

from throwdown.engine import Character, Index, Player, Power, Refused, Role, Turn, choose_word, command
from throwdown.features.staff.rank import require_junior

APPOINT = Power("give and take roles", Role.ADMIN)

STAFF_BY_ROLE = Index(Character, lambda one: (one.role,) if one.role > Role.PLAYER else ())

_BY_LABEL = {role.label: role for role in Role if role is not Role.GUEST}
RoleName = Annotated[Role, lambda _, typed: role_called(typed)]


def role_called(typed: str) -> Role:
    return _BY_LABEL[choose_word(typed, _BY_LABEL, "role")]


@command("@role <who>=<role>", needs=(APPOINT,))
def set_role(turn: Turn, who: Player, role: RoleName) -> None:
    """Make someone a player, builder, GM, admin or owner.

    You can give any role below your own, and an owner can make another owner. Only an owner can end
    their own ownership, and only while there is another. @powers shows what each role may do.
    """
    me = turn.me
    if who.id != me.id:
        require_junior(turn, who)
    if who.role is Role.GUEST:
        raise Refused("A guest cannot have a role.")
    if who.role is role:
        raise Refused(f"{who.name} already has the {role.label} role.")
    if role >= me.role and me.role is not Role.OWNER:
        raise Refused("Permission denied: you can give only the roles below your own.")
    if who.role is Role.OWNER and len(turn.where(STAFF_BY_ROLE, Role.OWNER)) == 1:
        raise Refused("You are the last owner. Make another first.")
    turn.change(who, role=role, hidden=who.hidden and role >= Role.GM)
    turn.tell(f"{who.name} now has the {role.label} role.")
    if who.id != me.id:
        turn.notify(who.id, f"{me.name} has given you the {role.label} role.")
