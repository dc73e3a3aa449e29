"""Putting the banned out. If a whole account left at once, onlookers would learn whose alts are whose.

So only the character who was named leaves now. The rest are frozen, and leave within minutes, at random.
"""

from throwdown.engine import MINUTE, Character, Kind, Session, Turn, dispatch, timer
from throwdown.features.accounts import disconnect
from throwdown.features.staff.sanctions import Sanction, SanctionKind, sanction_on

FROZEN = "staff.banned"


def eject(turn: Turn, session: Session, ban: Sanction, *, at_once: bool) -> None:
    if at_once:
        disconnect(turn, session, ban.notice(turn.now))
    else:
        turn.tell(ban.notice(turn.now), session=session.id)
        turn.change(session, capture=FROZEN)
        turn.schedule(drop_frozen, session.id, turn.dice.randint(MINUTE, 10 * MINUTE))


def _ban_on(turn: Turn, session: Session) -> Sanction | None:
    character = turn.find(Character, session.character)
    return sanction_on(turn, SanctionKind.BAN, character.account, session.address) if character else None


def take_frozen_line(turn: Turn, line: str) -> None:
    if ban := _ban_on(turn, turn.session):
        turn.tell(ban.notice(turn.now), Kind.REFUSAL)
    else:
        turn.change(turn.session, capture="")
        dispatch(turn, line)


@timer("staff.drop_frozen")
def drop_frozen(turn: Turn, key: int) -> None:
    if (session := turn.find(Session, key)) and _ban_on(turn, session):
        disconnect(turn, session, "Goodbye.")
