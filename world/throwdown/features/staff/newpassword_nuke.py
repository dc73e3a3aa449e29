"""Making, rescuing and deleting other people's characters."""

from throwdown.engine import (
    Account,
    Player,
    Power,
    PowerUsed,
    Refused,
    Role,
    Turn,
    Verbatim,
    command,
    fold,
    require_junior,
    unquoted,
)
from throwdown.features.accounts import (
    delete_character,
    free_name,
    hashed,
    new_account,
    new_character,
    set_password,
)
from throwdown.features.staff.sanctions import SANCTIONS, SanctionKind

CREATE_PLAYERS = Power("create characters for others", Role.ADMIN)
RESET_PASSWORDS = Power("reset passwords", Role.ADMIN)
DELETE_CHARACTERS = Power("delete characters", Role.ADMIN)


@command("@pcreate <name>=<password>", needs=(CREATE_PLAYERS,), secret=True)
def create_player(turn: Turn, name: str, password: Verbatim) -> None:
    """Make a character with an account of its own for someone, even while registration is closed."""
    name = free_name(turn, unquoted(name))
    made = new_character(turn, name, new_account(turn, hashed(turn, password)))
    turn.tell(
        f"{made.name} (#{made.id}) is created. Ask their player to choose a new password with @password."
    )
    # The audit is written here so that it names the character, who is not among the arguments.
    turn.emit_event(PowerUsed(create_player, f"@pcreate {made.name}", (made,)))
    turn.used_power = False


@command("@newpassword <who>=<password>", needs=(RESET_PASSWORDS,), secret=True)
def new_password(turn: Turn, who: Player, password: Verbatim) -> None:
    """Set the password of someone's account, and close all of its connections."""
    require_junior(turn, who, whole_account=True)
    if who.role is Role.GUEST or who.account is None:
        raise Refused("A guest has no password.")
    set_password(turn, turn.get(Account, who.account), hashed(turn, password), named=who.id)
    turn.tell(f"The password of {who.name} is changed.")


@command("@nuke <who>[=<again:their name again>]", needs=(DELETE_CHARACTERS,))
def nuke(turn: Turn, who: Player, again: str = "") -> None:
    """Delete a character for good, with their sheet, mail and belongings. What they built stays."""
    require_junior(turn, who, whole_account=True)
    if fold(unquoted(again)) != fold(who.name):
        raise Refused(f"This cannot be undone. If you are sure, type: @nuke {who.name}={who.name}")
    delete_character(turn, who)
    if bans := turn.where(SANCTIONS, (SanctionKind.BAN, who.account)):
        turn.tell(
            f"{who.name} is deleted. Ban {bans[0].id} stays {bans[0].length(turn.now)}:"
            " nobody can take the name, and their last address can make no account and be no guest."
        )
    else:
        turn.tell(f"{who.name} is deleted, and the name is free.")
