"""What +scene/in must never keep, and what it must never lose."""

import pytest

from throwdown.testing import Stage

LONG = "turns the letter over, and reads the address again. " * 40


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        for name in ("Ada", "Bo", "Wizard"):
            stage.join(name)
        stage.type("Ada", "+scene/start Rain")
        for name in ("Bo", "Wizard"):
            stage.type(name, "+scene/join 1")
            stage.type(name, "lounge")
        yield stage


def test_a_refused_secret_is_never_kept(stage):
    secrets = ("@password wrong=a-long-and-very-secret-phrase", "@pasword a-long-and-very-secret-phrase=x")
    starts = ("+scene/in 1=", "+scene/in 9 = ", "+scene/in 1 ", "+scene/inn 1=", "+scene/in 1=+scene/in 1=")
    for start in (*starts, "+scene/in one=", "+scene/in ", "scene/in #1="):
        for secret in (*secrets, "+throw somebody with a very long name=3"):
            stage.type("Bo", start + secret)
            assert "Nothing is kept" in stage.ask("Bo", "+kept"), start + secret


def test_the_audit_has_the_inner_command_without_its_secret(stage):
    stage.type("Wizard", "+scene/in 1=@newpassword Bo=another-good-phrase")
    audit = stage.ask("Wizard", "@audit")
    assert "@newpassword" in audit
    assert "good-phrase" not in audit


@pytest.mark.parametrize("start", ["+scene/in 9=:", "+scene/emit 9="])
def test_a_refused_pose_is_kept_whole(stage, start):
    stage.type("Bo", start + LONG)
    assert LONG.strip() in stage.ask("Bo", "+resend 9=1")
    assert LONG.strip() in stage.ask("Ada", "+repose")


@pytest.mark.parametrize("line", ["+scene/in 1=@paste", "@paste +scene/emit 1="])
def test_a_paste_goes_to_the_scene_and_not_to_the_room(stage, line):
    for each in (line, "First.", "Second."):
        stage.type("Bo", each)
    stage.take("Wizard")
    assert stage.ask("Bo", ".").endswith("[In 1] First.\nSecond.")
    assert not stage.take("Wizard")


def test_a_pause_from_afar_leaves_idle_time_alone(stage):
    stage.wait(300)
    stage.type("Bo", "+scene/in 1=+pause")
    turn = stage.turn()
    assert {turn.idle_seconds(one) for one in turn.online()} == {300}


@pytest.mark.parametrize("line", ["@dig Attic", "@open Up=here", "@detail a=b", "@tel here", "+meetme Ada"])
def test_what_goes_by_the_room_you_stand_in_is_refused(stage, line):
    assert "only where you are standing" in stage.ask("Wizard", f"+scene/in 1={line}")
