"""Slows the guessing of passwords, without letting a guesser lock the owner out."""

import logging
from typing import ClassVar

import attrs

from throwdown.engine import MINUTE, Amount, Character, Count, Refused, Turn, spelt_out, timer
from throwdown.features.accounts.characters import account_of
from throwdown.features.accounts.limits import subscriber_network

log = logging.getLogger("throwdown")

_SHARED = 6  # an address may serve a household, and a character be tried from several addresses


@attrs.frozen
class GuessLimits:
    SECTION: ClassVar[str] = "limits"
    flood: bool
    guesses: Count
    guess_minutes: Amount


@attrs.frozen
class Guesses:
    id: str
    count: int
    until: float


def check_password(turn: Turn, player: Character, password: str) -> bool:
    """A wrong guess is counted, so say so with `turn.tell`: a refusal would undo the count."""
    allowances = _allowances(turn, player)
    counts = {
        key: found for key in allowances if (found := turn.find(Guesses, key)) and found.until > turn.now
    }
    if waits := [found.until - turn.now for key, found in counts.items() if found.count >= allowances[key]]:
        raise Refused(f"Too many wrong passwords. Try again in {spelt_out(max(waits))}.")
    if turn.passwords.verify(account_of(turn, player).password_hash, password):
        return True
    log.info("Wrong password for %s (#%d) from %s.", player.name, player.id, turn.address)
    seconds = turn.settings(GuessLimits).guess_minutes * MINUTE
    for key in allowances:
        turn.add(Guesses(key, counts[key].count + 1 if key in counts else 1, turn.now + seconds))
    if not turn.scheduled(forget_guesses, 0):
        turn.schedule(forget_guesses, 0, seconds)
    return False


def _allowances(turn: Turn, player: Character) -> dict[str, int]:
    """How many guesses each counter allows. They count by character, so that a lockout reveals no alts."""
    limits, address = turn.settings(GuessLimits), subscriber_network(turn.address)
    allowances = {f"{player.id} from {address}": limits.guesses}
    if address != subscriber_network(account_of(turn, player).last_address):
        allowances[f"{player.id} from anywhere"] = limits.guesses * _SHARED
        if limits.flood:
            allowances[f"anyone from {address}"] = limits.guesses * _SHARED
    return allowances


@timer("accounts.forget_guesses")
def forget_guesses(turn: Turn, _: int) -> None:
    for guesses in [guesses for guesses in turn.all(Guesses) if guesses.until <= turn.now]:
        turn.delete(guesses)
    if turn.all(Guesses):
        turn.schedule(forget_guesses, 0, turn.settings(GuessLimits).guess_minutes * MINUTE)
