"""No conflict shields anyone from another, and each result is told as it is applied."""

import re

import pytest

from conflict.playing import hard_hit, hp, pairs, play, record
from throwdown.testing import Stage

DISARM = '''
from throwdown.engine import Nearby, command, playing
from throwdown.features.conflict import TOPIC, Move, System, conflict_for, declare


class Disarm(System):
    name = "disarm"
    fight = False

    def asks(self, conflict):
        return ()

    def resolve(self, reveal):
        for move in reveal.conflict.live:
            reveal.change(move.target, "gear/Laser Pistol/1", -1)
            reveal.say("Disarmed.")


DISARM = Disarm()


@command("+disarm <who>", needs=(playing,))
def disarm(turn, who: Nearby):
    """Take away their pistol."""
    declare(turn, conflict_for(turn, DISARM, [who]), Move(turn.me.id, who.id))


def install(registry):
    registry.offer(System, DISARM)
    registry.commands(TOPIC, disarm)
'''


def rolls(stage, number, who):
    return [roll["pool"] for roll in record(stage, number)["rolls"] if roll["who"] == who]


@pytest.mark.parametrize("order", [1, -1])
def test_a_challenge_is_an_action_in_the_round_whichever_is_typed_first(table, order):
    play(table, *["Ada: +attack Bo", "Ada: +challenge Cy=Persuasion"][::order], "Bo: +pass")
    table.wait(10)
    assert rolls(table, 1 if order == 1 else 2, "Ada")[0] == "Blaster 5D, 2 actions -1D = 4D"


def test_a_round_allows_one_challenge(table):
    play(table, "Ada: +attack Bo", "Ada: +challenge Cy=Persuasion", "Cy: +concede")
    assert "your one challenge in round #1" in play(table, "Ada: +challenge Dee=Persuasion")


def test_overlapping_results_are_told_as_they_are_applied(stage):
    play(
        stage,
        "Bo: +attack Cy",
        "Ada: +attack Bo",
        "Wizard: +challenge Bo=Blaster",
        "Wizard: +throw 5",
        "Cy: +pass",
    )
    stage.dice.script += [3] * 7 + [1] * 4 + [6] * 5 + [3, 3, 3, 3, 1, 1]
    play(stage, "Bo: +throw 0", "Bo: +pass")
    stage.wait(20)
    told = re.findall(r"Bo is (down to \d+|knocked out)", "\n".join(stage.take("Wizard")))
    assert told == ["down to 6", "knocked out"]
    assert hp(stage, "Bo") == 0
    assert rolls(stage, 1, "Bo")[0] == "Blaster 5D, wounds -1D = 4D"


def test_a_knockout_cancels_what_was_declared_elsewhere_in_the_place(stage):
    play(stage, "Bo: +challenge Cy=Blaster", "Ada: +attack Bo")
    hard_hit(stage)
    play(stage, "Bo: +pass")
    stage.wait(10)
    assert pairs(stage, 1) == [("Bo", "Cy", "lapse")]


def test_a_declaration_during_a_reveal_opens_the_next_round(stage):
    hard_hit(stage)
    play(stage, "Ada: +attack Bo", "Bo: +pass", "Bo: +attack Ada", "Bo: +challenge Ada=Blaster")
    assert "as soon as that is over" in play(stage, "Cy: +attack Ada")
    play(stage, *["Wizard: +challenge Ada=Persuasion"] * 2)
    stage.restart()
    stage.wait(10)
    assert sum("was not made. You are knocked out" in line for line in stage.take("Bo")) == 2
    assert pairs(stage, 2) == [("Cy", "Ada", None)]
    assert pairs(stage, 3) == [("Wizard", "Ada", None)]


def test_a_plugin_that_takes_gear_away_wedges_no_other_conflict(tmp_path):
    (tmp_path / "plugins").mkdir()
    (tmp_path / "plugins" / "disarm.py").write_text(DISARM)
    with Stage(tmp_path, ["rules.hp_per_pip=10"]) as stage:
        for name in ("Wizard", "Ada", "Bo", "Cy"):
            stage.join(name)
        play(
            stage,
            "Ada: +attack Bo",
            "Ada: +challenge Cy=Blaster",
            "Cy: +challenge Ada=Blaster",
            "Cy: +throw 1",
        )
        assert "Disarmed" in play(stage, "Wizard: +disarm Ada")
        assert "no gear" in record(stage, 2)["pairs"][0]["sides"][0]
        assert "Flak Vest" in record(stage, 2)["pairs"][1]["sides"][1]
        play(stage, "Bo: +pass", "Ada: +throw 2", "Cy: +throw 2")
        stage.wait(20)
        assert [record(stage, number)["state"] for number in (1, 2)] == ["resolved"] * 2
        assert rolls(stage, 1, "Ada")[0].startswith("Melee")
