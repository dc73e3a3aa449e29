"""What a careless or spiteful crowd must not learn, and must not make the others wait for."""

import sqlite3
import sys
from concurrent.futures import Future
from contextlib import closing

import pytest

from throwdown.libraries import preload
from throwdown.owner_files.problems import Problems
from throwdown.testing import Stage
from throwdown.testing.stage import PASSWORD


@pytest.fixture
def game(tmp_path):
    with Stage(tmp_path) as stage:
        for name in ("Wizard", "Ada", "Bo"):
            stage.join(name)
        yield stage


@pytest.mark.parametrize(
    ("who", "line", "seen"),
    [
        ("Ada", f"@password {PASSWORD}=another-horse", []),
        ("Wizard", "@newpassword Ada=another-horse", ["Ada has disconnected."]),
        ("Ada", f"+erase Ada={PASSWORD}", ["Ada has disconnected."]),
    ],
)
def test_putting_an_account_out_announces_none_of_its_other_characters(game, who, line, seen):
    game.ask("Ada", "+alts/create Vex")
    game.join("Vex", verb="connect")
    game.ask("Bo", "+watch Vex")
    game.type(who, line)
    assert game.take("Bo") == seen
    assert "Vex" not in game.ask("Bo", "WHO")


def test_a_group_name_is_no_last_word_to_someone_blocked(game):
    game.ask("Ada", "+block Bo")
    game.ask("Ada", "+group/create Good riddance")
    game.take("Bo")
    assert game.ask("Ada", "+group/invite Good riddance=Bo").startswith("You have blocked Bo")
    assert game.take("Bo") == []


def test_a_search_for_a_whole_pose_is_refused(game):
    game.ask("Ada", "+scene/start")
    answer = game.ask("Ada", "+scene/search " + "9" * 1001)
    assert answer.startswith("That is 1,001 characters to search for, and the limit is 1,000.")


def test_a_new_game_refuses_a_channel_that_would_pass_for_a_tag(tmp_path):
    with Stage(tmp_path / "model"):
        pass
    world = tmp_path / "new" / "world"
    world.parent.mkdir()
    (tmp_path / "model" / "world").rename(world)
    (world / "channels.toml").write_text('[[channel]]\nname = "Pause"\n')
    with pytest.raises(Problems, match="<Pause> could pass for another of the game's tags"):
        Stage(world.parent)


@pytest.mark.parametrize("line", ["+scene/log 1", "+scene/search waves"])
def test_a_damaged_entry_is_named_and_is_no_incident(game, line):
    game.ask("Ada", "+scene/start")
    game.ask("Ada", ":waves.")
    with closing(sqlite3.connect(game.folder.database)) as db, db:
        ((entry,),) = db.execute("SELECT id FROM history WHERE CAST(body AS TEXT) LIKE '%waves%'")
        db.execute("UPDATE history SET body = ? WHERE id = ?", (b'{"cut', entry))
    assert game.ask("Ada", line) == f"Stored entry {entry} is damaged, and cannot be read. Please tell staff."


class HeldWork:
    def __init__(self):
        self.jobs = []

    def submit(self, work):
        self.jobs.append((work, future := Future()))
        return future

    def finish(self):
        for work, future in self.jobs:
            future.set_result(work())


@pytest.fixture
def held(game, monkeypatch):
    monkeypatch.setattr(game.host._uploads, "_executor", work := HeldWork())
    return work


def test_others_play_on_while_a_library_loads(game, held, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    monkeypatch.setattr("throwdown.expressions.distribution.preload", lambda _: preload("colorsys"))
    assert game.ask("Ada", "+odds 3d6") == ""
    assert game.ask("Bo", "think Still here.") == "Still here."
    held.finish()
    game.deliver()
    assert game.take("Ada")[0] == "3d6 gives 3 to 18, and 10.5 on average."
