"""GMCP and the panels' data, on a real host."""

import json
import random

import pytest

from throwdown.testing.stage import PASSWORD
from web.staging import Table


@pytest.fixture
def game(tmp_path):
    with Table(tmp_path) as table:
        table.join("Wizard")
        yield table


def test_a_login_brings_the_usual_packages(game):
    data = game.enter("Ada")
    assert data.keys() == {"Room.Info", "Room.Players", "Char.Name", "Char.Vitals", "Comm.Channel.List"}
    assert data["Room.Players"] == [{"name": "Wizard"}]
    assert data["Char.Vitals"]["hp"] == data["Char.Vitals"]["maxhp"] == 9
    game.type("Ada", "pr")
    room = dict(game.data("Ada"))["Room.Info"]
    assert (room["name"], room["num"]) == ("Practice Room", data["Room.Info"]["exits"]["pr"])


def test_a_plain_client_gets_no_data_and_costs_no_record(game):
    game.enter("Ada")
    game.type("Ada", "+pub hello")
    assert b"\xff" not in game.received["Wizard"]
    assert b"subscription" not in game.links["Wizard"].note


def test_a_client_gets_only_the_modules_that_it_asks_for_even_after_a_restart(game):
    assert game.enter("Ada", "char.vitals 1").keys() == {"Char.Vitals"}
    game.restart()
    game.type("Wizard", "+pub one")
    assert game.data("Ada") == []
    game.say("Ada", "CORE.SUPPORTS.ADD", ["Comm.Channel 1"])
    game.type("Wizard", "+pub two")
    said = {"channel": "Public", "talker": "Wizard", "text": '<Public> Wizard says, "two"'}
    assert game.data("Ada") == [("Comm.Channel.Text", said)]
    game.say("Ada", "Core.Supports.Remove", ["Comm.Channel"])
    game.type("Wizard", "+pub three")
    game.type("Wizard", "+sheet/set Ada/hp=4")
    assert [(name, vitals["hp"]) for name, vitals in game.data("Ada")] == [("Char.Vitals", 4)]


def test_the_room_is_kept_up_to_date(game):
    game.enter("Ada", "Room 1")
    game.join("Bo")
    game.type("Bo", "pr")
    game.type("Bo", "out")
    game.drop("Bo")
    add, remove = ("Room.AddPlayer", {"name": "Bo"}), ("Room.RemovePlayer", "Bo")
    assert game.data("Ada") == [add, remove, add, remove]
    game.type("Wizard", "@dig Vault=Hatch;h")
    assert "Hatch" in dict(game.data("Ada"))["Room.Info"]["ways"]


def test_the_channels_that_you_hear_are_kept_up_to_date(game):
    def listed():
        return [channel["name"] for channel in dict(game.data("Ada"))["Comm.Channel.List"]]

    assert game.enter("Ada")["Comm.Channel.List"] == [{"name": "Public"}, {"name": "Newbie"}]
    game.type("Ada", "@channel/off Newbie")
    assert listed() == ["Public"]
    game.type("Wizard", "@channel/rename Public=Lobby")
    assert listed() == ["Lobby"]
    game.type("Wizard", "@channel/lock Lobby=builder")
    assert listed() == []
    game.type("Wizard", "@channel/rename Lobby=Secrets")
    assert game.data("Ada") == []
    game.type("Wizard", "@role Ada=builder")
    assert "Secrets" in listed()


@pytest.mark.parametrize(
    ("key", "gain", "loss"),
    [
        ("Blue", ("Wizard", "+sheet/set Ada/clearance=Blue"), ("Wizard", "+sheet/set Ada/clearance=Red")),
        ("Radio", ("Wizard", "give Ada=Radio"), ("Ada", "drop Radio")),
    ],
)
def test_a_key_that_comes_or_goes_updates_the_channels(game, key, gain, loss):
    game.type("Wizard", "@create Radio")
    game.enter("Ada", "Comm.Channel 1")
    game.type("Wizard", f"@channel/lock Newbie={key}")
    game.data("Ada")
    game.type("Wizard", "+sheet/set Ada/clearance=Orange")
    assert game.data("Ada") == []
    game.type(*gain)
    assert game.data("Ada") == [("Comm.Channel.List", [{"name": "Public"}, {"name": "Newbie"}])]
    game.restart()
    game.type(*loss)
    assert game.data("Ada") == [("Comm.Channel.List", [{"name": "Public"}])]


def test_hidden_staff_leave_no_trace(game):
    game.enter("Ada", "Room 1")
    game.type("Wizard", "@hide")
    assert game.data("Ada") == [("Room.RemovePlayer", "Wizard")]
    for line in ("pr", "out", "@desc me=Unseen.", "LOGOUT", f"connect Wizard {PASSWORD}"):
        game.type("Wizard", line)
    assert "Ada" not in game.received
    assert game.enter("Bo", "Room 1")["Room.Players"] == [{"name": "Ada"}]


def test_logging_in(game):
    game.agree("Client")
    offer = game.say("Client", "Core.Supports.Set", ["Char 1", "Char.Login 1"])
    assert offer == [("Char.Login.Default", {"type": ["password-credentials"]})]
    assert game.say("Client", "Char.Login.Credentials", {}) == []
    wrong = game.say("Client", "Char.Login.Credentials", {"account": "Wizard", "password": "guess"})
    assert wrong == [("Char.Login.Result", {"success": False, "message": "That is not the right password."})]
    right = dict(game.say("Client", "Char.Login.Credentials", {"account": "wizard", "password": PASSWORD}))
    assert (right["Char.Login.Result"], right["Char.Name"]) == ({"success": True}, {"name": "Wizard"})


def test_guesses_by_gmcp_are_limited_too(game):
    game.agree("Client", "192.0.2.1")
    for password in [*"abcde", PASSWORD]:
        answer = game.say("Client", "Char.Login.Credentials", {"account": "Wizard", "password": password})
    assert "Too many wrong passwords" in dict(answer)["Char.Login.Result"]["message"]


def test_small_talk(game):
    game.agree("Client")
    assert game.say("Client", "Core.Hello", {"client": "Mudlet", "version": "4.19"}) == []
    assert game.say("Client", "External.Discord.Hello", {}) == []
    assert game.say("Client", b"Core.Ping") == game.say("Client", "core.ping", 120) == [("Core.Ping", None)]


@pytest.mark.parametrize(
    "message",
    [
        b"Core.Hello {",
        b"Core.Hello 3",
        b'Core.Supports.Set "Char 1"',
        b'Core.Supports.Set [1, ""]',
        b"Core.Supports.Add " + json.dumps([f"M{n}" for n in range(200)]).encode(),
        b"Core.Supports.Set " + b"[" * 8000,
        b"Core.Ping " + b"1" * 9000,
        b'Char.Login.Credentials {"account": ["Wizard"], "password": null}',
        b'Throwdown.Session.Resume {"ticket": "\\ud800"}',
        b'Core.Hello "\xff"',
    ],
    ids=lambda message: message[:40].decode("ascii", "replace"),
)
def test_a_malformed_message_is_refused_and_changes_nothing(game, message):
    game.enter("Ada")
    note = game.links["Ada"].note
    game.take("Wizard")
    assert [name for name, _ in game.say("Ada", message)] == ["Throwdown.Error"]
    assert game.links["Ada"].note == note and "Wizard" not in game.received


def test_no_message_causes_an_incident(game):
    game.agree("Client")
    choose = random.Random(3)
    names = [b"Core.Supports.Set ", b"Char.Login.Credentials ", b"Throwdown.Session.Resume ", b"\xff", b""]
    parts = [*(bytes([mark]) for mark in b'[]{}:," \0\xff1'), b'"account"', b'"a b"', b"null", b"1e999"]
    for _ in range(1000):
        game.say("Client", choose.choice(names) + b"".join(choose.choices(parts, k=choose.randint(0, 5))))
    assert game.say("Client", b"Core.Ping") == [("Core.Ping", None)]


def test_a_ticket_outlasts_a_drop_and_a_restart_and_is_not_stored(game):
    ticket = game.ticket("Ada")
    game.drop("Ada")
    game.restart()
    assert game.resume("Guesser", ticket[:-1]) is None
    assert game.resume("Back", ticket) == {"name": "Ada", "guest": False}
    assert not any(ticket.encode() in file.read_bytes() for file in game.folder.path.glob("game.db*"))


def test_a_ticket_takes_over_from_a_stalled_link(game):
    ticket = game.ticket("Ada")
    game.take("Wizard")
    assert game.resume("Back", ticket) and "Ada" not in game.links
    assert game.take("Wizard") == ["Ada has reconnected."]
    game.drop("Back")
    assert game.resume("Again", ticket)


@pytest.mark.parametrize(
    ("who", "line"),
    [
        ("Ada", "QUIT"),
        ("Ada", "LOGOUT"),
        ("Wizard", "@boot Ada"),
        ("Wizard", "@nuke Ada=Ada"),
    ],
)
def test_leaving_voids_a_ticket(game, who, line):
    ticket = game.ticket("Ada")
    game.type(who, line)
    assert ("Throwdown.Session", None) in game.data("Ada")
    assert game.resume("Back", ticket) is None


@pytest.mark.parametrize("line", ["@newpassword Ada=something-else", "@ban Ada=1d/spam"])
def test_staff_can_stop_a_dropped_player_coming_back(game, line):
    ticket = game.ticket("Ada")
    game.drop("Ada")
    game.type("Wizard", line)
    assert game.resume("Back", ticket) is None


def test_a_new_password_leaves_only_the_ticket_of_the_tab_that_set_it(game):
    own = game.ticket("Ada")
    game.agree("Thief")
    game.say("Thief", "Core.Supports.Set", ["Throwdown.Session 1"])
    login = game.say("Thief", "Char.Login.Credentials", {"account": "Ada", "password": PASSWORD})
    stolen = dict(login)["Throwdown.Session"]["ticket"]
    game.drop("Thief")
    game.type("Ada", f"@password {PASSWORD}=another-one")
    game.drop("Ada")
    assert game.resume("Again", stolen) is None
    assert game.resume("Back", own)["name"] == "Ada"


def test_a_ticket_lapses_only_once_its_link_has_gone(game):
    week = 7 * 24 * 3600
    ticket = game.ticket("Ada")
    game.wait(2 * week + 1)
    game.drop("Ada")
    game.wait(week - 1)
    assert game.resume("Back", ticket)
    game.drop("Back")
    game.wait(week + 1)
    assert game.resume("Late", ticket) is None


def test_vitals_are_those_of_the_place_where_one_stands(game):
    def hp_after(name, line):
        game.type(name, line)
        return {vitals["hp"] for _, vitals in game.data("Ada")}

    game.enter("Ada", "char.vitals 1")
    game.type("Wizard", "+scene/start")
    assert hp_after("Wizard", "+sheet/set Ada/hp=7") == {7}
    assert hp_after("Wizard", "+scene/slow") == {9}
    assert hp_after("Wizard", "+sheet/set Ada/hp=4") == {4}
    assert hp_after("Ada", "lounge") == {7}
    assert hp_after("Wizard", "+gear/give Ada=Laser Pistol") == {7}
    assert hp_after("Ada", "out") == {4}
    assert hp_after("Wizard", "+scene/end") == {7}
