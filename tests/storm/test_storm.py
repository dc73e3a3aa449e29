"""A small storm, and proof that its audit notices each kind of harm."""

from contextlib import closing

import pytest

from bench.players import PASSWORD, Player
from storm import verdicts
from storm.run import Plan, brewing


@pytest.fixture
def storm():
    with brewing(Plan(players=10, seconds=4, kills=4, pause=0.03)) as storm:
        yield storm


def kinds_of_fault(storm):
    return {fault.kind for fault in storm.audit()[1]}


def test_the_game_matches_what_its_players_saw_until_it_is_tampered_with(storm):
    storm.rage()
    assert storm.audit()[1] == []
    assert {token.partition("_")[0] for token in storm.ledger.seen} == {"pose", "page", "mail", "fight"}
    assert sum(map(len, storm.ledger.owed.values())) > 100
    assert any(fact[1] in verdicts.VERDICTS for fact in storm.ledger.facts)
    assert storm.weather.kills.total() == 4 > storm.weather.kills["host"] > 0

    storm.roll_back()
    storm.server.start()
    first = storm.names[0]
    token = storm.ledger.begin("pose", ["log 0"])
    player = Player(storm.server, first)
    with closing(player.socket):
        player.ask(f"connect {first} {PASSWORD}", f":{token}", f":{token}", "+test odds")
    storm.ledger.owed[storm.names[1]].add(token)
    storm.ledger.saw(first, "<Rules #1> 9 to 2: Nobody beats you.", catching_up=False)
    assert kinds_of_fault(storm) >= {"lost", "untold", "twice", "stuck", "differs"}
