"""Sending a page."""

import re
import unicodedata

import attrs

from throwdown.engine import (
    NOBODY,
    PLAYERS_BY_NAME,
    Character,
    Data,
    Kind,
    Message,
    Prose,
    Refused,
    Turn,
    Verbatim,
    command,
    find_players,
    fold,
    logged_in,
    parse_markup,
    playing,
)
from throwdown.features.accounts import MOST_WORDS
from throwdown.features.messaging import (
    Party,
    RecallLine,
    as_parties,
    check_recipients,
    check_text,
    living,
    message_limits,
    names,
    newest,
    remember,
)
from throwdown.features.moderation import PublicText
from throwdown.features.pages.offline_pages import hold
from throwdown.features.pages.recall import PAGES, my_pages
from throwdown.features.safety import blocked_by_name
from throwdown.features.speech import is_pose, mark_spoofs, voiced

_LONGEST_AWAY = 500
_ME = re.compile(r"^me\s*(=\s*|$)", re.IGNORECASE)  # as in `@away me=text`
_BETWEEN_NAMES = re.compile(r'[\s,"“”]+')
_NAME_WORD = re.compile(r"#\d+|\*?\w[\w'’.-]*")


@attrs.frozen
class Away:
    id: int  # the character
    text: str


@command(
    "page [<text:names=text, or text>]",
    needs=(logged_in,),
    aliases=("p", "pa", "pag", "pm", "tell", "@pemit", "page/list"),
)
def page(turn: Turn, text: Verbatim = "") -> None:
    """Send a private line to people anywhere. If they are offline, it waits for them.

    `p Bo "Mary Ann"=hi` pages two people, and `p Bo=:waves` poses. `p hi` or `p =hi` goes to whoever you
    last paged, and `page` alone says who that was.
    """
    before, equals, after = text.partition("=")
    if not text:
        last = _last_paged(turn)
        turn.tell(f"You last paged {names(last)}." if last else "You have not paged anyone yet.")
    elif equals and before.strip() and _could_be_names(turn, before):
        _send(turn, _recipients(turn, before, after), parse_markup(after.strip()))
    elif last := _last_paged(turn):
        _send(turn, living(turn, last), parse_markup(text.removeprefix("=").strip()))
    else:
        answer = "\nTo answer the last page that you got: reply <text>" if _last_received(turn) else ""
        raise Refused(f"You have not paged anyone yet. Say who it is for: page <names>=<text>{answer}")


@command("page/reply <text>", needs=(logged_in,), aliases=("page/r", "reply"))
def reply(turn: Turn, text: Prose) -> None:
    """Answer the last page that you were sent. It goes to everyone who was in on that page."""
    if (last := _last_received(turn)) is None:
        raise Refused("Nobody has paged you yet.")
    _send(turn, living(turn, (one for one in (last.author, *last.to) if one.id != turn.actor)), text)


@command("@away [<text>]", needs=(playing,), aliases=("@idle", "page/away"))
def away(turn: Turn, text: Prose = "") -> None:
    """Set what people are told when they page you, whether you are connected or not. Alone, show yours."""
    me = turn.me
    if not _ME.sub("", text):
        if "=" in text:
            clear_away.run(turn)
        elif note := turn.find(Away, me.id):
            turn.tell(f"Your away message: {note.text}\n@away/clear clears that.")
        else:
            turn.tell("You have no away message.")
        return
    text = _ME.sub("", text)
    check_text(text, _LONGEST_AWAY, "an away message")
    turn.admit(Message(text, Kind.PAGE, me), NOBODY)
    turn.add(Away(me.id, mark_spoofs(turn, text)))
    turn.tell("Away message set. @away/clear clears it.")


@command("@away/clear", needs=(playing,))
def clear_away(turn: Turn) -> None:
    """Take your away message down."""
    turn.delete(turn.find(Away, turn.me.id))
    turn.tell("You have no away message now.")


def away_texts(turn: Turn, who: Character) -> list[PublicText]:
    note = turn.find(Away, who.id)
    return [PublicText("away", note.text, lambda: turn.delete(note))] if note else []


def _last_paged(turn: Turn) -> tuple[Party, ...]:
    me = turn.me.id
    return next((row.entry.to for row in newest(turn, PAGES, me) if row.entry.author.id == me), ())


def _last_received(turn: Turn) -> RecallLine | None:
    return next((one for one in my_pages(turn) if one.author.id != turn.actor), None)


def _could_be_names(turn: Turn, typed: str) -> bool:
    """When in doubt they could, since a refusal costs less than a page to the wrong person."""
    unmarked = "".join(c for c in typed if unicodedata.category(c)[0] != "M")
    words = list(filter(None, _BETWEEN_NAMES.split(unmarked)))
    if not words or words[0][0].isdigit() or not all(map(_NAME_WORD.fullmatch, words)):
        return False
    runs = (" ".join(words[start : start + n]) for n in (1, 2, 3) for start in range(len(words)))
    return len(words) <= MOST_WORDS or any(turn.ids(PLAYERS_BY_NAME, fold(run)) for run in runs)


def _recipients(turn: Turn, typed: str, text: str) -> list[Character]:
    try:
        return find_players(turn, typed)
    except Refused as refusal:
        like_prose = len(typed.split()) > 2 or not any(map(str.isalnum, text))  # as in `p lol =)`
        last = _last_paged(turn) if like_prose else ()
        advice = f" To send all of it to {names(last)}, start with: page =" if last else ""
        raise Refused(f"{refusal} Nobody was paged.{advice}") from refusal


def _send(turn: Turn, to: list[Character], text: str) -> None:
    check_recipients(turn, to)
    check_text("" if text in (":", ";") else text, message_limits(turn).page_characters, "a page")
    me = turn.me
    echo, heard = (mark_spoofs(turn, one) for one in _wordings(me.name, names(to), text, group=len(to) > 1))
    data = Data("Throwdown.Page", {"from": me.name, "to": [one.name for one in to]})
    turn.tell(echo, Kind.PAGE, data=data)
    recall_line = RecallLine(Party.of(me), turn.now, heard, as_parties(to))
    remember(turn, PAGES, me.id, attrs.evolve(recall_line, line=echo))
    message = Message(heard, Kind.PAGE, me, data=data)
    for reached in turn.send(message, frozenset(one.id for one in to)) - {me.id}:
        row = remember(turn, PAGES, reached, recall_line)
        if reached not in turn.presence.online:
            hold(turn, reached, row)
    _report_absences(turn, to)


def _wordings(sender: str, to: str, text: str, *, group: bool) -> tuple[str, str]:
    """For the sender, and for the recipients."""
    if is_pose(text):
        pose = voiced(sender, text)
        return f"Long distance to {to}: {pose}", f"From afar{f' (to {to})' if group else ''}, {pose}"
    return f"You paged {to} with '{text}'", f"{sender} pages{f' {to}' if group else ''}: {text}"


def _report_absences(turn: Turn, to: list[Character]) -> None:
    """This never depends on whom the page reached, or it would give away a block or hidden staff."""
    if absent := [one for one in to if not turn.seems_online(one)]:
        turn.tell(f"{names(absent)} {'is' if len(absent) == 1 else 'are'} offline, so your page will wait.")
    for one in to:
        if blocked_by_name(turn, one):
            turn.tell(f"You have blocked {one.name}, so no answer will reach you.")
        elif note := turn.find(Away, one.id):
            turn.tell(f"Away message from {one.name}: {note.text}", Kind.PAGE)
