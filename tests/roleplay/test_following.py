"""Following takes consent, and takes nobody anywhere that they could not or should not go."""

import pytest

from throwdown.engine import PLAYERS_BY_NAME, Room
from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path, ["conflicts.first_day_hours=0"]) as stage:
        for name in ("Wizard", "Ada", "Bo", "Cy"):
            stage.join(name)
        stage.type("Wizard", "@dig Yard=Yard,Back")
        yield stage


def in_yard(stage):
    turn = stage.turn()
    everyone = (turn.where(PLAYERS_BY_NAME, name)[0] for name in ("ada", "bo", "cy"))
    return [one.name for one in everyone if turn.get(Room, one.room).name == "Yard"]


def pair(stage, leader, follower):
    stage.type(follower, f"follow {leader}")
    stage.type(leader, f"lead {follower}")


def test_it_takes_both_to_agree(stage):
    stage.type("Bo", "follow Ada")
    stage.type("Ada", "lead Cy")
    stage.type("Ada", "Yard")
    assert in_yard(stage) == ["Ada"]
    stage.type("Ada", "Back")
    stage.wait(601)
    assert "has to agree" in stage.ask("Ada", "lead Bo")
    assert "You are following Ada" in stage.ask("Bo", "follow Ada")
    assert "already following" in stage.ask("Bo", "follow Ada")
    assert "takes two" in stage.ask("Bo", "follow me")
    assert stage.ask("Ada", "follow") == "You follow nobody, and lead Bo."


def test_a_ring_of_followers_moves_once_even_after_a_restart(stage):
    for leader, follower in (("Ada", "Bo"), ("Bo", "Cy"), ("Cy", "Ada")):
        pair(stage, leader, follower)
    stage.restart()
    stage.type("Ada", "Yard")
    assert in_yard(stage) == ["Ada", "Bo", "Cy"]
    assert {"You follow Bo."} <= set(stage.take("Cy"))
    stage.type("Ada", "Back")
    assert in_yard(stage) == []


@pytest.mark.parametrize(
    ("who", "line", "told"),
    [
        ("Wizard", "@lock Yard=Ada", "Yard is locked"),
        ("Ada", "+block Bo", "You are left behind."),
        ("Bo", "+block Ada", "You are left behind."),
        ("Cy", "+attack Bo", "You are in a conflict here"),
        ("Bo", "unfollow", "You stop following Ada."),
        ("Ada", "dismiss Bo", "You stop following Ada."),
    ],
)
def test_a_follower_stays_behind(stage, who, line, told):
    pair(stage, "Ada", "Bo")
    stage.type(who, line)
    stage.type("Ada", "Yard")
    seen = "\n".join(stage.take("Bo"))
    assert told in seen
    assert "flees" not in seen
    assert in_yard(stage) == ["Ada"]
    assert stage.ask("Bo", "follow") == "You follow nobody, and lead nobody."


def test_nobody_is_led_by_a_teleport_by_hidden_staff_or_while_away(stage):
    pair(stage, "Wizard", "Ada")
    stage.type("Wizard", "@tel Yard")
    stage.type("Wizard", "Back")
    pair(stage, "Wizard", "Bo")
    pair(stage, "Wizard", "Cy")
    stage.drop("Cy")
    stage.type("Wizard", "@hide")
    assert "while hidden" in stage.ask("Wizard", "lead Ada")
    stage.type("Wizard", "Yard")
    assert in_yard(stage) == []


def test_a_blocked_request_is_not_heard_and_does_not_show_the_block(stage):
    stage.ask("Ada", "+block Bo")
    assert stage.ask("Bo", "follow Ada") == "You ask Ada, who has to agree."
    assert stage.take("Ada") == []


def test_followers_are_limited(stage, monkeypatch):
    monkeypatch.setattr("throwdown.features.following._MOST_FOLLOWERS", 1)
    pair(stage, "Ada", "Bo")
    stage.type("Cy", "follow Ada")
    assert "at most" in stage.ask("Ada", "lead Cy")
