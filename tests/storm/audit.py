"""Reads the whole game back with the players' own commands, and compares it with the ledger."""

import re
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count, pairwise

import attrs

from bench.players import PASSWORD, Player
from storm import verdicts
from storm.ledger import TOKEN, Fault
from storm.players import ROOM_SIZE, records_in

_MORE = re.compile(r"(?:Next|Earlier): (.+)")
_AT_ONCE = 20


@attrs.define
class Holdings:
    keys: dict = attrs.Factory(dict)  # the tokens on each, in order
    logged: list = attrs.Factory(list)  # the facts in the scene logs
    looks: dict = attrs.Factory(dict)
    sheets: dict = attrs.Factory(dict)
    conflicts: list = attrs.Factory(list)

    def add(self, key, kind, text):
        self.keys[key] = [token for token in TOKEN.findall(text) if token.startswith(kind)]


def _ask(player, *lines):
    return player.ask(*lines).decode(errors="replace").replace("\r", "")


def _every_page(player, line):
    pages = [_ask(player, line)]
    while more := _MORE.search(pages[-1]):
        pages.append(_ask(player, more[1]))
    return "".join(pages)


def _read_own(server, held, number, name):
    player = Player(server, name)
    with closing(player.socket):
        server.log_in(player, PASSWORD, new=False)
        held.add(f"pages {name}", "page", _every_page(player, "page/recall 200"))
        held.add(f"inbox {name}", "mail", _every_page(player, "@mail/list"))
        held.add(f"sent {name}", "mail", _every_page(player, "@mail/sent"))
        held.looks[name] = _ask(player, "look me")
        (held.sheets[name],) = records_in(_ask(player, "+sheet/json"))
        if number % ROOM_SIZE == 0:
            log = _every_page(player, "+scene/log")
            held.add(f"log {number // ROOM_SIZE}", "pose", log)
            held.logged.extend([fact for line in log.splitlines() for fact in verdicts.told(line)])


def _read_conflicts(server):
    staff = server.staff()
    with closing(staff.socket):
        for first in count(1, _AT_ONCE):
            lines = (f"+conflict/json {number}" for number in range(first, first + _AT_ONCE))
            if not (records := records_in(_ask(staff, *lines))):
                return
            yield from records


def read_back(server, names):
    held = Holdings()
    with ThreadPoolExecutor(_AT_ONCE) as readers:
        list(readers.map(partial(_read_own, server, held), count(), names))
    held.conflicts += _read_conflicts(server)
    stakes = (pair["stakes"] for record in held.conflicts for pair in record["pairs"])
    held.add("conflicts", "fight", " ".join(stakes))
    return held


def compare(ledger, held):
    checks = (_tokens, _news, _delivery, _descriptions, _verdicts, _throws, _wounds)
    return [*ledger.faults, *(fault for check in checks for fault in check(ledger, held))]


def _tokens(ledger, held):
    places = defaultdict(list)
    for key, tokens in held.keys.items():
        for token in tokens:
            places[token].append(key)
    for token in ledger.keys.keys() | places.keys():
        found, wanted = places[token], set(ledger.keys.get(token, ()))
        detail = f"{token} belongs in {sorted(wanted)}, and is in {found}"
        if not wanted.issuperset(found):
            yield Fault("invented", detail)
        elif len(found) > len(set(found)):
            yield Fault("twice", detail)
        elif len(found) < len(wanted) and token in ledger.seen:
            yield Fault("lost", detail)
        elif 0 < len(found) < len(wanted):
            yield Fault("in part", detail)


def _news(ledger, held):
    logs = (tokens for key, tokens in held.keys.items() if key.startswith("log"))
    position = {token: place for tokens in logs for place, token in enumerate(tokens)}
    for player, tokens in ledger.news.items():
        for token, times in Counter(tokens).items():
            if times > 1:
                yield Fault("twice", f"{player} was shown {token} {times} times")
        for first, second in pairwise(token for token in tokens if token in position):
            if position[first] > position[second]:
                yield Fault("out of order", f"{player} saw {first} before {second}")


def _delivery(ledger, held):
    saved = {token for tokens in held.keys.values() for token in tokens}
    for player, owed in ledger.owed.items():
        for token in (owed & saved).difference(ledger.news[player]):
            yield Fault("untold", f"{player} was connected when {token} was saved, and was never shown it")


def _descriptions(ledger, held):
    for player, look in held.looks.items():
        yield from ledger.check_description(player, look)


def _verdicts(ledger, held):
    facts = {fact for record in held.conflicts for fact in verdicts.recorded(record)}
    for fact in ledger.facts - facts:
        yield Fault("differs", f"a player saw {fact}, which the record does not say")
    logged = Counter(held.logged)
    for fact in facts:
        if fact[1] in verdicts.VERDICTS and (times := logged[fact]) != 1:
            yield Fault("twice" if times else "lost", f"{fact} is in the scene's log {times} times")
    for record in held.conflicts:
        if record["state"] != "resolved":
            yield Fault("stuck", f"#{record['id']} is {record['state']}, for {record['waiting_for']}")


def _throws(ledger, held):
    for record in held.conflicts:
        for number, what, who, *fingers in verdicts.recorded(record):
            if what == "showed" and fingers[0] not in (typed := ledger.throws[number, who]):
                yield Fault("differs", f"{who} threw {typed} in #{number}, and the record has {fingers}")


def _wounds(ledger, held):
    """Every hit came off its sheet once."""
    lost = Counter()
    for record in held.conflicts:
        for pair in record["pairs"]:
            lost[pair["defender"]] += pair.get("hp_lost") or 0
    for name, sheet in held.sheets.items():
        if (missing := sheet["max_hp"] - sheet["hp"]) != lost[name]:
            yield Fault("differs", f"{name} was hit for {lost[name]} HP, and is {missing} down")
