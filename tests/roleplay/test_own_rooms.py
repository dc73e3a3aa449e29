"""Players' own rooms: who gets one, who comes in, and what becomes of one."""

import re

import pytest

from throwdown.engine import PLAYERS_BY_NAME, ROOMS_BY_FLAG, Room
from throwdown.testing import Stage

SETTINGS = ["community.own_rooms=1", "community.own_room_guests=2", "conflicts.first_day_hours=0"]


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path, SETTINGS) as stage:
        for name in ("Wizard", "Ada", "Bo", "Cy"):
            stage.join(name)
        assert "No rooms are to be had here" in stage.ask("Ada", "+room/create")
        stage.type("Wizard", "@flag here=residential")
        play(stage, "Ada +room/create Attic", "Ada +room/enter", "Ada +room/admit Bo", "Bo +room/enter Ada")
        yield stage


def play(stage, *steps):
    return [stage.ask(*step.split(" ", 1)) for step in steps][-1]


def inside(stage):
    turn = stage.turn()
    everyone = (one for name in ("ada", "bo", "cy") for one in turn.where(PLAYERS_BY_NAME, name))
    return [one.name for one in everyone if "personal" in turn.get(Room, one.room).flags]


def test_it_is_off_unless_the_games_owner_allows_it(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Wizard")
        assert "does not give" in play(stage, "Wizard @flag here=residential", "Wizard +room/create")


def test_its_owner_decides_who_enters(stage):
    stage.restart()
    assert inside(stage) == ["Ada", "Bo"]
    assert "Attic" not in play(stage, "Cy look") + play(stage, "Cy +where")
    assert "No such room opens" in play(stage, "Cy +room/enter Ada")
    assert "Only its owner can let you in" in play(stage, "Bo +meetme Cy", "Cy +meetme/join")
    play(stage, "Cy +room/knock Ada")
    assert "Cy knocks" in "".join(stage.take("Ada"))
    assert "Ada's Attic" in play(stage, "Ada +room/admit Cy", "Cy look")
    assert "admitted Bo and Cy" in play(stage, "Ada +room")
    assert "No such room opens" in play(stage, "Ada +block Cy", "Cy +room/enter Ada")
    play(stage, "Ada +room/revoke Bo")
    assert inside(stage) == ["Ada"]


def test_a_scene_is_no_way_in(stage):
    assert "Only its owner can start" in play(stage, "Bo +scene/start here")
    play(stage, "Ada +scene/start here", "Ada +scene/invite Bo Cy", "Bo +scene/join 1")
    assert "Only its owner can let you in" in play(stage, "Cy +scene/join 1")
    play(stage, "Bo +scene/invite Wizard")
    assert "invites you" not in "".join(stage.take("Wizard"))
    assert "must end first" in play(stage, "Ada +room/delete yes")
    assert "+scene/remove 1=Bo" in play(stage, "Ada +room/revoke Bo")


def test_the_way_back_from_a_temporary_room_is_no_way_in(stage):
    play(stage, "Bo +scene/temp")
    assert inside(stage) == ["Ada"]
    assert "Attic" not in play(stage, "Ada +room/revoke Bo", "Bo +scene/end")
    assert inside(stage) == ["Ada"]


def test_putting_someone_out_is_no_escape_from_them(stage):
    assert "in a conflict" in play(stage, "Bo +attack Ada", "Ada +room/revoke Bo")
    assert "must end first" in play(stage, "Ada +room/delete yes")
    assert inside(stage) == ["Ada", "Bo"]


def test_it_can_be_furnished_and_staff_can_take_its_words_down(stage):
    play(stage, "Ada +room/name Ada’s Loft", "Ada +room/desc Dusty.", "Ada +place/add the bed=2")
    assert all(words in play(stage, "Bo look") for words in (" Ada's Loft", "Dusty.", "Places: the bed"))
    play(stage, "Wizard @takedown profile Ada/all=No.")
    assert not any(words in play(stage, "Bo look") for words in ("Loft", "Dusty."))


def test_limits_and_slips(stage):
    for step, answer in [
        ("Cy +room", "You have no room"),
        ("Cy +room/leave", "You are not in"),
        ("Ada +room/admit Cy Wizard", "You can admit 2"),
        ("Ada +room/revoke me", "your own room"),
        ("Ada +room/delete", "If you are sure"),
        ("Ada +room/home", "your home now"),
        ("Ada Out", "Open to you"),
        ("Ada +room/home", "Go into your room first"),
        ("Ada +room/create Second", "can have one room"),
        ("Ada +room/delete yes", "given up"),
    ]:
        assert answer in play(stage, step), step
    assert inside(stage) == []


def test_it_goes_with_its_owner_once_its_scene_has_ended(stage):
    play(stage, "Ada +room/desc Dusty.", "Ada +scene/start here", "Bo :waves.", "Wizard @nuke Ada=Ada")
    assert "Dusty" not in play(stage, "Bo look")
    stage.wait(13 * 3600)
    assert not stage.turn().where(ROOMS_BY_FLAG, "personal")


def test_what_a_player_wrote_is_exported_and_then_erased(stage):
    play(stage, "Ada +room/desc Dusty.", "Ada +outfit/set Gala=Silken.", "Ada +shortdesc Lanky.")
    copy = play(stage, "Ada +export")
    assert [word for word in ("Dusty.", "Silken.", "Lanky.") if word not in copy] == [], copy
    play(stage, "Ada +erase Ada=correct-horse")
    stage.wait(60)
    tables = stage.turn().state.tables.values()
    kept = [table.name for table in tables if re.search("Dusty|Silken|Lanky|'s Attic", repr(table.rows))]
    assert kept == []
