import re

import pytest

from throwdown.engine import Room
from throwdown.features.people import set_aliases

LOOKING = ("WHO", "WHO wiz", "+who", "+where", "+finger Wizard", "+finger Wiz", "+watch", "+limits")


def test_hidden_staff_look_just_as_they_do_when_offline(stage, act):
    stage.type("Ada", "+watch Wizard")
    stage.type("Ada", "Lounge")
    for line in ("+lfrp", "@doing Lurking", "+limits/set None.", "Lounge"):
        stage.type("Wizard", line)
    act("Wizard", lambda turn: turn.change(turn.me, hidden=True))
    while_hidden = [stage.ask("Ada", line) for line in LOOKING]
    stage.type("Wizard", "home")
    stage.drop("Wizard")
    assert stage.take("Ada") == []
    assert [stage.ask("Ada", line) for line in LOOKING] == while_hidden
    stage.join("Wizard")
    assert stage.take("Ada") == []


def test_where_names_a_private_room_only_to_those_in_it(stage, act):
    stage.type("Bo", "Lounge")
    stage.type("Wizard", "Ring")
    for who in ("Bo", "Wizard"):
        act(who, lambda turn: turn.change(turn.get(Room, turn.me.room), flags=frozenset({"private"})))
    assert re.search(r"Concourse +Ada\nSomewhere private +Wizard, Bo$", stage.ask("Ada", "+where"))
    assert re.search(r"Lounge +Bo\nSomewhere private +Wizard$", stage.ask("Bo", "+where"))


def test_an_alias_names_a_player_and_is_then_taken(stage, act):
    act("Ada", lambda turn: set_aliases(turn, turn.me, ["Countess", "AL", "al"]))
    assert "Alias: Countess, al" in stage.ask("Bo", "+finger countess")
    assert "mistaken for Ada" in stage.ask("Bo", "+alts/create Countess")


@pytest.mark.parametrize(
    ("aliases", "reason"),
    [
        (["bo"], "is taken"),
        (["Во"], "could be mistaken for Bo"),
        (["me"], "the game uses that word"),
        (["ada"], "is the name already"),
        (list("abcdef"), "the limit is 5"),
    ],
)
def test_a_bad_alias_is_refused_with_the_reason(act, aliases, reason):
    assert reason in act("Ada", lambda turn: set_aliases(turn, turn.me, aliases))


def test_long_lists_come_in_pages(stage):
    for number in range(100):
        stage.join(f"Extra{number}")
    assert stage.ask("Ada", "+who").endswith("103 players connected.\nPage 1 of 2. Next: +who 2")
    assert "Wizard" in stage.ask("Ada", "+who 2")
    assert stage.ask("Ada", "+where").endswith("and 83 others")


def test_guests_left_by_a_killed_server_are_cleared(stage):
    stage.open("Guest")
    stage.type("Guest", "connect guest")
    del stage.links["Guest"]
    stage.restart()
    assert "no character called" in stage.ask("Ada", "+finger Guest1")


def test_a_newcomer_over_a_socket(server):
    guest = server.connect()
    guest.expect("screenreader")
    guest.ask("screenreader", "Screen-reader mode: on.")
    guest.ask("connect guest", "You are Guest1")
    assert "===" not in guest.ask("help newbie", "lists everything else")
    server.create("Bo").send("whisper guest1=Go away.")
    guest.expect("Go away.")
    guest.ask("+report Bo=Unkind.", "request 1")
    server.wizard().ask("+job 1", 'Bo whispers, "Go away."')
