"""Guests: characters with no password, which last for one visit."""

from itertools import count

from throwdown.engine import PLAYERS_BY_NAME, Account, Character, Index, Refused, Role, Turn, link, timer
from throwdown.features.accounts.characters import delete_character, new_account, new_character
from throwdown.features.accounts.events import LoggedOut
from throwdown.features.accounts.limits import AdmissionLimits, count_creation, subscriber_network
from throwdown.features.accounts.sessions import log_in

GUESTS = Index.of_fields(Character, lambda role: (role,) if role is Role.GUEST else ())


def _guests(turn: Turn) -> list[tuple[Character, Account]]:
    """Not a player whose role was lowered: they have a password, and are never deleted."""
    pairs = ((one, turn.find(Account, one.account)) for one in turn.where(GUESTS, Role.GUEST))
    return [(one, account) for one, account in pairs if account and not account.password_hash]


def admit_guest(turn: Turn) -> None:
    limits, guests = turn.settings(AdmissionLimits), _guests(turn)
    if len(guests) >= limits.guests:
        why = f"has its limit of {limits.guests} guests" if limits.guests else "takes no guests"
        raise Refused(f"This game {why}. To make a character: create <name> <password>")
    mine = subscriber_network(turn.address)
    neighbours = sum(subscriber_network(account.last_address) == mine for _, account in guests)
    if limits.flood and neighbours >= limits.guests_per_address:
        raise Refused(f"Your address has its limit of {limits.guests_per_address} guests.")
    count_creation(turn, "guest")
    number = next(number for number in count(1) if not turn.where(PLAYERS_BY_NAME, f"guest{number}"))
    log_in(turn, new_character(turn, f"Guest{number}", new_account(turn, ""), Role.GUEST))
    turn.tell(
        f"You are Guest{number}, and can look and chat: try {link('help newbie')}."
        " To play, LOGOUT and then create <name> <password>."
    )


def schedule_dismissal(turn: Turn, event: LoggedOut) -> None:
    """In a turn of its own, so that every feature hears of the logout while the character still exists."""
    if event.character.role is Role.GUEST:
        turn.schedule(dismiss_guests, 0, 0)


@timer("accounts.dismiss_guests")
def dismiss_guests(turn: Turn, _: int) -> None:
    for guest, _account in _guests(turn):
        if guest.id not in turn.presence.online:
            delete_character(turn, guest)
