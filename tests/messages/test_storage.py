"""What messages keep, where they keep it, and what a new game starts with."""

import pytest

from throwdown.engine import HOUR, Keep, Problems
from throwdown.features.boards.records import BOARDS
from throwdown.features.channels.records import CHANNELS, RECALL
from throwdown.testing import Stage

PROSE = "“it’s late” — in Łódź… 50% {today} [only] " * 480 + "end"


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path, ["messages.recall_lines=60"]) as stage:
        stage.join("Ada")
        stage.join("Bo")
        yield stage


def live_records(stage):
    tables = stage.host.game.state.tables.values()
    return {table.name: len(table.rows) for table in tables if table.keep is Keep.DISK}


def test_messages_leave_nothing_in_memory(stage):
    stage.wait(2 * HOUR)
    before = live_records(stage)
    for _ in range(20):
        for line in ("p Bo=hi", "+pub hi", "@mail Bo=Hi/There", "+bbpost 2/Hi=There"):
            stage.type("Ada", line)
        for line in ("@mail/next", "+bbnew", "@channel/on Public"):
            stage.type("Bo", line)
    stage.wait(2 * HOUR)
    assert live_records(stage) == before


def test_recall_is_pruned_to_its_newest_lines(stage):
    for number in range(200):
        stage.type("Ada", f"+pub {number}")
    stage.wait(2 * HOUR)
    left = stage.turn().histories.page(RECALL, 1, limit=200, oldest_first=True)
    assert [one.entry.line.split('"')[1] for one in left] == [str(number) for number in range(140, 200)]


@pytest.mark.parametrize(
    ("write", "read"),
    [("p Bo=", "page/recall"), ("@mail Bo=Log/", "@mail 1"), ("+bbpost 2/Log=", "+bbread 2/1")],
)
def test_long_prose_comes_back_whole(stage, write, read):
    stage.type("Bo", "@encoding utf-8")
    stage.type("Ada", write + PROSE)
    stage.restart()
    assert stage.ask("Bo", read).endswith(PROSE)


@pytest.mark.parametrize(
    "line",
    ["p Boo=" + "x" * 200, "@mail Bo Nobody=Hi/" + "x" * 200, "p Bo=" + "x" * 30001, "+pub " + "x" * 8001],
)
def test_a_refused_line_reaches_nobody_and_is_kept(stage, line):
    stage.take("Bo")
    stage.type("Ada", line)
    assert stage.take("Bo") == []
    assert line in stage.ask("Ada", "+kept")


def test_a_world_without_the_files_gets_the_starters():
    assert [entry.name for entry in CHANNELS.load({})] == ["Public", "Newbie", "Staff"]
    assert BOARDS.load({})[0].name == "Announcements"


def test_a_worlds_own_file_replaces_the_starters():
    assert CHANNELS.load({"channels.toml": ""}) == []
    (entry,) = CHANNELS.load({"channels.toml": '[[channel]]\r\nname = "Crew"\r\nread = "GM"\r\n'})
    assert (entry.name, entry.read) == ("Crew", "gm")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('name = "Crew"\nraed = "gm"', "raed"),
        ('name = "Crew"\nread = "wizard"', "wizard"),
        ('name = "12"', "starts with a letter"),
        ('name = "Crew"\n[[board]]\nname = "crew"', "(?i)crew"),
    ],
)
def test_mistakes_in_the_file_are_named(text, named):
    with pytest.raises(Problems, match=named) as found:
        BOARDS.load({"boards.toml": f"[[board]]\n{text}"})
    assert "boards.toml" in str(found.value)


def test_posts_are_removed_a_hundred_at_a_time(stage):
    for number in range(101):
        stage.type("Ada", f"+bbpost 2/Post {number}=Words")
    assert "That is 101 posts. Remove up to 100 at a time." in stage.ask("Ada", "+bbremove 2/1-101")
    assert "100 posts removed" in stage.ask("Ada", "+bbremove 2/1-100")


def test_a_list_of_numbers_has_a_limit(stage):
    assert "more than 200 numbers" in stage.ask("Ada", "@mail/delete " + "1 " * 201)
