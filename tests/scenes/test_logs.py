import re

import pytest

from throwdown.engine import PLAYERS_BY_NAME, Kind, Message
from throwdown.features import scenes
from throwdown.features.accounts import delete_character
from throwdown.features.conflict.records import rules_line
from throwdown.features.pose_recovery.missed_poses import Bookmark
from throwdown.features.scenes.model import LOG
from throwdown.testing import Stage


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        for name in ("Ada", "Bo", "Cy"):
            stage.join(name)
        stage.type("Ada", "+scene/start Rain")
        stage.type("Bo", ":%xrblushes%xn in Łódź.")
        yield stage


def act(stage, label, action):
    assert stage.host.game.run(stage.now, stage.links[label].opened.connection, action)
    stage.type(label, "IDLE")


def delete(stage, name):
    act(stage, "Ada", lambda turn: delete_character(turn, turn.where(PLAYERS_BY_NAME, name)[0]))


def test_the_public_gets_a_log_only_while_everyone_shares_it(stage):
    def public():
        turn = stage.turn()
        listed = [scene.title for scene in scenes.shared_scenes(turn, limit=5)]
        return listed, scenes.shared_count(turn), len(scenes.entries_after(turn, 1, 0).rows)

    for who, line in [("Ada", "+scene/end"), ("Ada", "+scene/share")]:
        stage.type(who, line)
        assert public() == ([], 0, 0)
    stage.type("Bo", "+scene/share")
    assert public() == (["Rain"], 1, 1)
    stage.type("Ada", "+scene/unshare")
    assert public() == ([], 0, 0)


def test_the_export_has_every_log_as_plain_text(stage):
    stage.type("Cy", "+scene/temp")
    turn = stage.turn()
    first, second = ("".join(scenes.plain_log(turn, scene, whole=True)) for scene in scenes.every_scene(turn))
    assert first.startswith("Scene 1: Rain\n")
    assert first.endswith("Participants: Ada, Bo\nShared: no\n\nBo blushes in Łódź.\n")
    assert "Participants: Cy" in second


def test_a_long_log_is_whole_in_pages_and_in_one_piece(stage):
    for number in range(100):
        stage.type("Ada", f":pose{number} " + "word " * 200)
    pages, following = "", ["+scene/log"]
    while following:
        pages += (page := stage.ask("Bo", following[0]))
        following = re.findall(r"Next: (.*)", page)
    for text in (pages, stage.ask("Bo", "+scene/log 1/all")):
        assert re.findall(r"pose(\d+)", text) == list(map(str, range(100)))
        assert text.count("word") == 20_000


def test_after_the_first_few_a_pose_changes_no_live_record(stage):
    stage.type("Bo", ":sits.")
    stage.type("Bo", ":stands.")
    game = stage.host.game
    game.line(stage.now, stage.links["Bo"].opened.connection, ":waves.")
    assert not game.batch.changed
    assert stage.turn().histories.count(LOG, 1) == 4


def test_an_ended_scene_leaves_nothing_in_memory(stage):
    def sizes():
        tables = stage.host.game.state.tables.values()
        return {table.name: len(table.rows) for table in tables if table.name != "overheard"}

    for line in ("+attack Bo", "+withdraw"):  # or joining a scene would end a first day, which is recorded
        stage.type("Cy", line)
    stage.type("Bo", "+repose")
    before = sizes()
    for who, line in [("Cy", "+scene/temp"), ("Cy", "+meetme Bo"), ("Bo", "+join"), ("Cy", "+scene/end")]:
        stage.type(who, line)
    assert sizes() == before


def test_a_new_character_with_an_old_name_has_no_logs_and_no_vote(stage):
    stage.type("Ada", "+scene/end")
    delete(stage, "bo")
    stage.join("Bo")
    assert "participants alone" in stage.ask("Bo", "+scene/log 1")
    assert "Only the participants" in stage.ask("Bo", "+scene/share 1")
    assert "Nothing in your logs" in stage.ask("Bo", "+scene/search blushes")
    assert "now public" in stage.ask("Ada", "+scene/share")
    assert "blushes" not in stage.ask("Bo", "+scene/log 1")


def test_a_block_still_hides_the_poses_of_a_deleted_character(stage):
    assert "blushes" in stage.ask("Ada", "+scene/log")
    stage.type("Ada", "+block Bo")
    delete(stage, "bo")
    assert "blushes" not in stage.ask("Ada", "+scene/log")


@pytest.mark.parametrize(("text", "cast"), [("Cy is ready.", 3), ("The Cyborg waits for the pause.", 2)])
def test_a_rules_line_is_logged_and_brings_in_only_an_actor_whom_it_names(stage, text, cast):
    act(stage, "Cy", lambda t: t.send(Message(rules_line(1, text), Kind.RULES, place=t.me.room), frozenset()))
    assert stage.ask("Ada", "+scene/log").endswith(f"\n<Rules #1> {text}")
    assert len(scenes.find_scene(stage.turn(), 1).cast) == cast


def test_a_fix_cannot_edit_the_codes_of_a_span(stage):
    assert "is not in your last pose" in stage.ask("Bo", "+pose/fix cr=r1")


def test_a_report_attaches_the_scene_after_a_crash(stage):
    stage.restart()
    stage.type("Ada", "+report Bo=See the log.")
    stage.join("Wizard")
    assert "[Bo] Bo blushes" in stage.ask("Wizard", "+job 1")


def test_a_kept_line_never_reaches_the_disk(stage):
    stage.type("Ada", "psoe " + "unmistakable " * 20)
    assert "unmistakable" in stage.ask("Ada", "+kept")
    assert not any(b"unmistakable" in path.read_bytes() for path in stage.folder.path.glob("game.db*"))


def test_a_log_is_indexed_only_after_a_search_even_in_a_game_that_is_never_quiet(stage):
    histories = stage.host.store.histories
    assert not histories.unindexed
    assert "Pages start at 1" in stage.ask("Bo", "+scene/search fidgets=0")
    stage.type("Bo", "+scene/search fidgets")
    assert histories.unindexed
    for _ in range(30):
        stage.type("Bo", ":fidgets.")
        stage.wait(0.05)
    assert not histories.unindexed
    first = stage.ask("Bo", "+scene/search fidgets")
    assert (first.count("Bo fidgets."), first.splitlines()[-1]) == (20, "Next: +scene/search fidgets=2")
    assert stage.ask("Bo", "+scene/search fidgets=2").count("Bo fidgets.") == 10


def test_a_guest_is_logged_but_has_no_vote_and_leaves_no_bookmark(stage):
    stage.open("Guest")
    stage.type("Guest", "connect guest")
    stage.type("Guest", ":peers in.")
    stage.drop("Guest")
    assert "peers in" in stage.ask("Ada", "+scene/log")
    assert scenes.find_scene(stage.turn(), 1).names == ["Ada", "Bo"]
    assert not stage.turn().all(Bookmark)


def test_a_gag_stops_edits_but_not_reading(stage):
    stage.join("Wizard")
    stage.type("Wizard", "@gag Bo=1h/spam")
    stage.type("Bo", "+pose/fix blushes=swears")
    assert "blushes" in stage.ask("Bo", "+repose")
    assert "blushes" in stage.ask("Ada", "+repose")


def test_a_paste_is_not_sent_without_a_line_that_was_in_another_encoding(stage):
    for line in ("@paste", "She sighs.", b"\x93Late,\x94 she says."):
        stage.type("Ada", line)
    assert "@encoding" in stage.ask("Ada", ".")
    assert "Late," in stage.ask("Ada", "+kept")
    assert "sighs" not in stage.ask("Bo", "+repose")


def test_a_search_goes_back_through_a_long_past_in_steps(stage, monkeypatch):
    monkeypatch.setattr("throwdown.features.scenes.search._SCENES_AT_ONCE", 2)
    for _ in range(2):
        for line in ("+scene/end", "+scene/start", ":waits."):
            stage.type("Ada", line)
    nothing, older = stage.ask("Ada", "+scene/search blushes").splitlines()
    assert nothing == 'Nothing in these 2 scenes matches "blushes".'
    assert stage.ask("Ada", older.removeprefix("Your older scenes: ")).endswith("Bo blushes in Łódź.")
