"""You can always leave the story, but you cannot dodge a loss and stay in it."""

import pytest

from conflict.playing import hard_hit, hp, pairs, play, record
from throwdown_server import wire

MINUTE, HOUR, DAY = 60, 3600, 86400


@pytest.mark.parametrize(
    ("idle_minutes", "then", "state"),
    [
        (9, None, "resolved"),
        (11, None, "lapsed"),
        (11, "IDLE", "lapsed"),
        (11, "look", "resolved"),
        (11, "QUIT", "resolved"),
    ],
)
def test_the_server_answers_for_whoever_was_there(table, idle_minutes, then, state):
    table.wait(idle_minutes * MINUTE)
    play(table, "Ada: +attack Bo")
    table.wait(MINUTE)
    if then:
        table.type("Bo", then)
    if "Bo" in table.links:
        table.drop("Bo")
    table.restart()
    table.wait(31 * MINUTE)
    assert record(table, 1)["state"] == state


def test_someone_attacked_late_gets_the_whole_wait(table):
    play(table, "Ada: +attack Bo")
    table.wait(29 * MINUTE)
    play(table, "Ada: +attack Cy")
    table.wait(29 * MINUTE)
    assert record(table, 1)["waiting_for"] == ["Bo", "Cy"]


def test_bringing_in_one_bystander_after_another_does_not_stall_a_round(table):
    play(table, "Ada: +attack Bo")
    table.wait(29 * MINUTE)
    play(table, "Bo: +attack Cy")
    table.wait(29 * MINUTE)
    assert "too late to bring Dee into #1" in play(table, "Bo: +attack Dee")
    assert "too late to bring Dee into #1" in play(table, "Cy: +attack Dee")
    assert "too late to bring Dee into #1" in play(table, "Dee: +attack Bo")
    assert "Bo attacks Ada" in play(table, "Bo: +attack Ada")
    table.wait(2 * MINUTE)
    assert record(table, 1)["state"] == "resolved"


@pytest.mark.parametrize("line", ["+flee", "+flee lounge", "lounge"])
def test_one_who_flees_is_answered_for_and_stays_a_target(table, line):
    play(table, "Ada: +fight Ada, Cy vs Bo", "Ada: +attack Bo", f"Bo: {line}")
    assert "Bo" not in play(table, "Ada: look")
    play(table, "Cy: +attack Bo")
    table.wait(10)
    assert [pair["winner"] is not None for pair in record(table, 1)["pairs"]] == [True, True]


def test_being_moved_answers_nothing(table):
    play(table, "Ada: +attack Bo", "Wizard: lounge", "Wizard: @teleport Bo=here")
    assert record(table, 1)["waiting_for"] == ["Bo"]


def test_a_pause_holds_deadlines_and_sealed_throws(table):
    play(table, "Ada: +challenge Bo=Melee", "Ada: +throw 3", "Bo: +pause")
    assert "For 15 minutes more" in play(table, "Ada: +unpause")
    table.wait(15 * MINUTE)
    table.restart()
    table.wait(40 * MINUTE)
    play(table, "Bo: +throw 1")
    table.wait(10)
    assert record(table, 1)["state"] == "waiting"
    play(table, "Ada: +unpause")
    table.wait(10)
    assert record(table, 1)["pairs"][0]["throws"] == [3, 1]
    assert "pause here again in 5 minutes" in play(table, "Bo: +pause")


@pytest.mark.parametrize("line", ["lounge", "QUIT", "+flee"])
def test_leaving_during_a_pause_is_leaving_the_story(table, line):
    play(table, "Ada: +attack Bo", "Cy: +pause", f"Bo: {line}", "Cy: +unpause")
    assert pairs(table, 1) == [("Ada", "Bo", "lapse")]
    if line == "QUIT":
        table.join("Bo", verb="connect")
    assert "declare none here for 1 day more" in play(table, "Bo: home", "Bo: +attack Ada")
    table.wait(DAY)
    assert "Bo attacks Ada" in play(table, "Bo: +attack Ada")


def test_a_block_that_calls_off_a_conflict_sticks_for_a_day(table):
    play(table, "Wizard: +npc/add Line Warden=Kray", "Wizard: +fight Ada, Bo vs Kray", "Ada: +block Wizard")
    assert pairs(table, 1) == [("Kray", "Ada", "lapse")]
    assert record(table, 1)["sides"] == [["Bo"], ["Kray"]]
    assert "stays for 1 day more" in play(table, "Ada: +unblock Wizard")
    table.wait(DAY)
    assert "You have unblocked" in play(table, "Ada: +unblock Wizard")


@pytest.mark.parametrize("line", ["+decline", "lounge", "QUIT", "say Eh?"])
def test_a_newcomer_cannot_be_made_to_fight(stage, line):
    play(stage, "Bo: practice", "Bo: +attack Drillbot", "Bo: +concede", "Bo: out")
    stage.wait(10)
    play(stage, "Ada: +attack Bo", f"Bo: {line}")
    stage.wait(31 * MINUTE)
    assert pairs(stage, 2) == [("Ada", "Bo", "decline")]


@pytest.mark.parametrize("line", ["+attack Ada", "+scene/start"])
def test_the_first_day_ends_by_choosing_to_play(stage, line):
    assert "nothing to decline" in play(stage, "Ada: +attack Bo", f"Bo: {line}", "Bo: +decline")


def test_practice_ignores_a_knockout_and_does_not_end_it(stage):
    play(stage, "Bo: +attack Cy", "Bo: +withdraw")
    hard_hit(stage)
    play(stage, "Ada: +attack Bo", "Bo: +pass")
    stage.wait(HOUR)
    assert "Bo attacks Drillbot" in play(stage, "Bo: practice", "Bo: +reset", "Bo: +attack Drillbot")
    assert "is in a practice room" in play(stage, "Bo: out", "Ada: +attack Bo")
    stage.wait(10)
    assert "out of all fighting for 3 hours more" in play(stage, "Bo: +attack Ada")


def test_a_slow_scene_keeps_its_own_harm(table):
    play(table, "Ada: +scene/start", "Ada: +scene/slow", "Bo: +scene/join 1", "Ada: +attack Bo")
    assert "open with another player" in play(table, "Ada: +scene/end")
    play(table, "Bo: lounge")
    assert record(table, 1)["waiting_for"] == ["Bo"]
    assert "stay as they are" not in play(table, "Bo: drop Laser Pistol")
    hard_hit(table)
    play(table, "Bo: +pass")
    assert "being told" in play(table, "Wizard: +scene/end")
    table.wait(10)
    assert hp(table, "Bo") == 90
    play(table, "Bo: home", "Ada: +scene/live")
    assert hp(table, "Bo") < 90, "a change of pace sheds nothing"
    play(table, "Ada: +scene/end")
    assert hp(table, "Bo") == 90


def test_slowing_a_scene_mends_nothing(table):
    hard_hit(table)
    play(table, "Bo: +scene/start", "Ada: +attack Bo", "Bo: +pass")
    table.wait(10)
    wounded = hp(table, "Bo")
    play(table, "Bo: +scene/slow")
    assert hp(table, "Bo") == wounded < 90


def test_the_server_answers_for_whoever_joined_a_slow_scene(table):
    play(table, "Ada: +scene/start", "Ada: +scene/slow", "Bo: +scene/join 1")
    table.wait(9 * HOUR)
    play(table, "Ada: +attack Bo")
    table.drop("Bo")
    table.wait(DAY + 10)
    assert record(table, 1)["state"] == "resolved"


def test_someone_removed_from_a_scene_can_neither_declare_nor_pause(table):
    play(table, "Ada: +scene/start", "Bo: :heckles.", "Ada: +scene/remove Bo")
    for line in ("+attack Ada", "+roll Search", "+pause"):
        assert "You were removed from this scene" in play(table, f"Bo: {line}")


@pytest.mark.parametrize(
    ("idle_minutes", "clean", "then", "state"),
    [
        (11, True, None, "lapsed"),
        (11, False, None, "lapsed"),
        (5, True, None, "resolved"),
        (11, False, "look", "resolved"),
    ],
)
def test_a_restart_is_not_typing_and_does_not_forget_it(table, idle_minutes, clean, then, state):
    table.wait(idle_minutes * MINUTE)
    if clean:
        table.deliver(wire.Stop(True))
    table.restart()
    table.wait(MINUTE)
    if then:
        table.type("Bo", then)
    play(table, "Ada: +attack Bo")
    table.wait(31 * MINUTE)
    assert record(table, 1)["state"] == state


def test_a_removal_disarms_nobody(table):
    play(table, "Ada: +scene/start", "Cy: +scene/join", "Cy: +attack Bo", "Ada: +scene/remove Bo")
    assert "Bo was removed from this scene" in play(table, "Ada: +attack Bo")
    assert "Bo attacks Cy" in play(table, "Bo: +attack Cy")
    play(table, "Bo: +pass", "Cy: +pass")
    table.wait(10)
    assert "Bo was removed from this scene" in play(table, "Cy: +challenge Bo=Melee")
    assert "You were removed from this scene" in play(table, "Bo: +attack Cy")


def test_a_runner_cannot_remove_their_own_foe_from_a_fight(table):
    play(table, "Ada: +scene/start", "Ada: +fight Ada, Dee vs Bo, Cy")
    assert "You are in a fight against Bo" in play(table, "Ada: +scene/remove Bo")
    play(table, "Ada: +scene/remove Dee")
    assert record(table, 1)["sides"] == [["Ada"], ["Bo", "Cy"]]


@pytest.mark.parametrize("first", ["Ada: look", "Ada: +attack Bo"])
@pytest.mark.parametrize("line", ["+decline", "+decline 1"])
def test_a_newcomer_may_decline_a_side(stage, first, line):
    play(stage, "Ada: +fight Ada vs Bo, Cy", first)
    assert "Bo declines the fight" in play(stage, f"Bo: {line}")
    assert record(stage, 1)["sides"] == [["Ada"], ["Cy"]]
    assert all(ended == "decline" for *_, ended in pairs(stage, 1))
    assert "The fight is over" in play(stage, "Cy: +decline")
    assert record(stage, 1)["state"] != "waiting"


@pytest.mark.parametrize(
    "lines",
    [
        ["Ada: +scene/start", "Ada: +scene/slow"],
        ["Ada: +scene/temp", "Ada: +scene/invite Bo", "Bo: +scene/join 1"],
    ],
)
def test_a_runner_cannot_end_their_own_fight_by_ending_its_scene(table, lines):
    play(table, *lines, "Ada: +fight Ada vs Bo")
    assert "You are in a fight against Bo" in play(table, "Ada: +scene/end")
    assert "Logging is off" in play(table, "Wizard: +scene/end 1")


def test_a_practice_room_is_no_safe_place_to_play_from(table):
    play(table, "Ada: +scene/start", "Bo: +scene/join", "Bo: practice")
    assert "leave the practice room" in play(table, "Bo: +scene/in 1=:takes the tin.")
    assert "Bo takes the tin" in play(table, "Ada: +scene/slow", "Bo: +scene/in 1=:takes the tin.")
    assert "Ada attacks Bo" in play(table, "Ada: +attack Bo")
