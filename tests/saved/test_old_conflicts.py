"""What 0.1.0 had waiting when it was saved plays on. conflicts-before.txt is the play that led up to it."""

from pathlib import Path

import pytest

from conflict.playing import hp, play, record
from throwdown.testing import Stage
from throwdown_server.backups.restore import restore
from throwdown_server.folder import GameFolder

HOUR = 3600


@pytest.fixture
def stage(tmp_path):
    restore(GameFolder(tmp_path), Path(__file__).with_name("conflicts-format-1.zip"))
    with Stage(tmp_path) as stage:
        for name in ("Wizard", "Ada", "Bo", "Cy", "Dee", "Eve", "Fay"):
            stage.join(name, verb="connect")
        yield stage


def test_a_sit_out_lasts_for_the_hour_that_it_was_given(stage):
    assert "declare none here for 1 hour more" in play(stage, "Dee: +attack Cy")
    stage.wait(HOUR)
    assert "Dee attacks Cy" in play(stage, "Dee: +attack Cy")


@pytest.mark.parametrize("lifter", ["Eve", "Fay"])
def test_a_pause_holds_until_anyone_there_lifts_it(stage, lifter):
    assert "Play is paused" in play(stage, "Fay: +attack Eve")
    assert "Play on" in play(stage, f"{lifter}: +unpause")
    assert "Fay attacks Eve" in play(stage, "Fay: +attack Eve")


def test_a_slow_round_keeps_its_wounds_and_its_deadline(stage):
    assert hp(stage, "Bo") == 5
    stage.wait(2 * HOUR)
    assert record(stage, 2)["waiting_for"] == ["Bo"]
    stage.dice.script += [6] * 5 + [2] * 4 + [3] * 2  # 8 damage against 6
    play(stage, "Bo: +pass")
    stage.wait(10)
    assert hp(stage, "Bo") == 3
    play(stage, "Ada: +scene/end")
    assert hp(stage, "Bo") == 5
