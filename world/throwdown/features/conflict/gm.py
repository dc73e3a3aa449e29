"""A GM's tools. Each use is told to the room with the GM's name, and stays on the record."""

import attrs

from throwdown.engine import Character, Power, Refused, Role, Someone, Turn, Verbatim, command, excerpt, listed
from throwdown.engine.arguments import find_someone
from throwdown.engine.commands import whole_number
from throwdown.features.conflict import table
from throwdown.features.conflict.archive import find_conflict, keep
from throwdown.features.conflict.entry import Stakes, fight_of, new_conflict, party_called
from throwdown.features.conflict.records import CONFLICTS_BY_PARTY, Bonus, Conflict, Effect, Ending, Move, Said, Wants
from throwdown.features.conflict.states import State, Step
from throwdown.features.conflict.system import System, system_of
from throwdown.features.conflict.telling import publish
from throwdown.features.sheets import change_sheet, rulebook, sheet_of
from throwdown.rules.health import hp

RUN = Power("run other people's conflicts", Role.GM)
TOPIC = "Conflicts"
_MOST_BONUS = 20


class Ruling(System):
    """A GM's decision where nothing was declared."""

    name = noun = "ruling"
    fight = False

    def arranged(self, moves: list[Facts]) -> Facts:
        return {}


RULING = Ruling()


def _signed(turn: Turn, does: str) -> Said:
    return Said(f"GM {turn.me.name} {does}")


@command("+gm/rule <which:number or name>[/<winner>[/<hp_lost:HP lost>]]=<ruling>", needs=(RUN,))
def rule(turn: Turn, which: str, ruling: Stakes, winner: str = "", hp_lost: int = 0) -> None:
    """Decide a conflict in place of its throws or rolls. A ruling may go beyond a sheet.

    Name the conflict by its number or by someone in it. A winner gets their stakes, and each of their opponents
    loses the HP. For someone in no conflict, or one that is over, your words go on the record alone.
    """
    conflict = _conflict_to_rule(turn, which)
    won = party_called(turn, conflict, winner) if winner else None
    line = _signed(turn, f"rules{f' that {conflict.names[won]} wins' if won else ''}: {ruling}")
    if conflict.state is not State.WAITING:
        ruled = conflict.after(Step.RULE)
        if hp_lost:
            raise Refused(f"Conflict #{conflict.id} is over. Use +gm/undo or +sheet/set to change anyone's HP.")
        publish(turn, table.note(turn, ruled, line))
        return
    endings, unhurt = {}, set(conflict.parties)
    for move in conflict.live:
        loser = move.other(won) if won and won in move.ends else None
        endings[move.number] = Ending(Step.RULE, won if won in move.ends else None, hp_lost * (loser in unhurt))
        unhurt.discard(loser or 0)
    if hp_lost and (not conflict.fight or unhurt == conflict.parties):
        raise Refused("HP are lost to a winner's opponents in a fight. Use +sheet/set for any other wound.")
    table.advance(turn, table.end_moves(turn, conflict, endings, line))


def _conflict_to_rule(turn: Turn, which: str) -> Conflict:
    if which.removeprefix("#").isdecimal():
        return find_conflict(turn, whole_number(turn, which))
    who = find_someone(turn, which)
    if fight := fight_of(turn, who.id):
        return fight
    match turn.where(CONFLICTS_BY_PARTY, who.id):
        case []:
            conflict = table.with_parties(turn, new_conflict(turn, RULING), [who.id])
            return conflict.after(Step.CHANGE, moves=(Move(who.id, None),))
        case [conflict]:
            return conflict
        case several:
            raise Refused(f"{who.name} is in {listed(f'#{each.id}' for each in several)}. Name one by number.")


@command("+gm/for <who>=<line:command>", needs=(RUN,), secret=True)
def act_for(turn: Turn, who: Someone, line: Verbatim) -> None:
    """Give a conflict command as an NPC, or for a player who is away: `+gm/for Warden=+attack Bo`.

    A throw stays sealed. You cannot agree to a proposal for a player: use `+gm/rule`.
    """
    vocabulary = turn.state.vocabulary
    allowed = [each for each in turn.offered(Deputable) if who.account is None or not each.needs_consent]
    found = vocabulary.exact(line) or vocabulary.loose(line)
    if found is None or found[0] not in [each.command for each in allowed]:
        names = listed((each.command.name for each in allowed), "or")
        raise Refused(f'You cannot give "{excerpt(line.split()[0])}" for {who.name}. Use {names}.')
    acting, rest = found
    gm, turn.actor = turn.me, who.id
    try:
        with table.deputising(turn, Said(f"GM {gm.name} acts for {who.name}: {acting.name}")):
            for need in acting.needs:
                need(turn)
            acting.run(turn, **acting.arguments(turn, rest))
    finally:
        turn.actor = gm.id
