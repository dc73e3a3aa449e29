"""`throwdown password`, for an owner who is locked out."""

from throwdown.engine import PLAYERS_BY_NAME, Character, Problems, Role, Turn, did_you_mean, fold, listed
from throwdown.features.accounts import account_of, set_password
from throwdown_server.cli.offline import stopped_game, turn_in
from throwdown_server.folder import GameFolder
from throwdown_server.host.first_start import new_password
from throwdown_server.host.passwords import hash_password


def reset_password(folder: GameFolder, name: str) -> str:
    """Give an account a random password. It is not typed, so it stays out of the shell's history."""
    password = new_password()
    with stopped_game(folder) as game:
        turn = turn_in(game)
        who = named_player(turn, name) if name else _only_owner(turn)
        game.transact(
            turn, lambda _, new: set_password(turn, account_of(turn, who), new), hash_password(password)
        )
    return f"The password of {who.name} is now {password}\nIn the game, @password sets one of your own."


def named_player(turn: Turn, name: str) -> Character:
    players = [one for one in turn.all(Character) if one.account and one.role > Role.GUEST]
    if found := [one for one in turn.where(PLAYERS_BY_NAME, fold(name)) if one in players]:
        return found[0]
    raise Problems(f'There is no player called "{name}".{did_you_mean(name, (one.name for one in players))}')


def _only_owner(turn: Turn) -> Character:
    owners = [one for one in turn.all(Character) if one.role is Role.OWNER]
    if len(owners) != 1:
        raise Problems(f"Which owner: {listed(sorted(one.name for one in owners), 'or')}? Add the name.")
    return owners[0]
