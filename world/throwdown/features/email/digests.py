"""E-mailing a count of an absent player's alerts."""

from zlib import crc32

from throwdown.engine import DAY, HOUR, MINUTE, Refused, Turn, anyone, choose_word, command, playing, timer
from throwdown.features.alerts import account_alerts, connected_characters, tally
from throwdown.features.email.outbox import queue, withdraw
from throwdown.features.email.records import CONTACTS_BY_STOP_CODE, EmailContact, tidied
from throwdown.features.email.settings import require_email, sends_email

PACES = {"hourly": HOUR, "daily": DAY, "off": None}


@timer("core.email_digest")
def send_digest(turn: Turn, account: int) -> None:
    """One is sent only if it has something new."""
    contact = turn.find(EmailContact, account)
    if not (contact and contact.address and (pace := PACES[contact.digests])):
        return
    turn.schedule(send_digest, account, HOUR)
    too_soon = turn.now - contact.last_digest < pace - MINUTE
    if too_soon or not sends_email(turn) or connected_characters(turn, account):
        return
    entries = account_alerts(turn, account)
    current = frozenset(crc32(one.key.encode()) for one in entries)
    if current - contact.mailed:
        queue(turn, account, "digest", *tally(entries))
        turn.change(contact, mailed=current, last_digest=turn.now)
    elif current != contact.mailed:
        turn.change(contact, mailed=current)


def set_pace(turn: Turn, contact: EmailContact, pace: str) -> None:
    turn.change(contact, digests=pace)
    if PACES[pace]:
        turn.schedule(send_digest, contact.id, HOUR)
    else:
        turn.cancel(send_digest, contact.id)
        withdraw(turn, contact.id, "digest")


@command("@email/digests <pace:hourly|daily|off>", needs=(playing, require_email), aliases=("@email/digest",))
def choose_pace(turn: Turn, pace: str) -> None:
    """Choose how often, at most, you are e-mailed about new alerts while you are not connected."""
    contact = turn.find(EmailContact, turn.me.account)
    if not (contact and contact.address):
        raise Refused("Confirm an address first: @email <address>=<your password>")
    set_pace(turn, contact, pace := choose_word(pace, PACES, "choice"))
    turn.tell(f"Digests: {pace}.")


@command("@email/stop <code>", needs=(anyone,), secret=True)
def stop(turn: Turn, code: str) -> None:
    """Stop digests without logging in. The code ends the link at the foot of each one."""
    if not (found := turn.where(CONTACTS_BY_STOP_CODE, tidied(code))):
        raise Refused("No digests are sent under that code. Its address may have been changed or removed.")
    set_pace(turn, found[0], "off")
    turn.tell("You will get no more digests. In the game, @email/digests starts them again.")
