"""Every release opens the saved game of every format, and plays on."""

from pathlib import Path

import pytest

from throwdown.testing import Stage
from throwdown_server.backups.restore import restore
from throwdown_server.cli.check import check
from throwdown_server.folder import GameFolder

KEPT = [
    ("Ada", "look me", "Tall, and from Łódź."),
    ("Bo", "@mail 1", "Bring the crowbar."),
    ("Bo", "page/recall", "Psst."),
    ("Bo", "+bbread 2/1", "Which hat?"),
    ("Bo", "+finger Ada", "Onward."),
    ("Ada", "pub Still here.", "<Public>"),
    ("Ada", "@channel/recall pub", "Hello, all."),
    ("Ada", "+myjob 1", "May I have a workshop?"),
    ("Ada", "+xp", "Bravery"),
    ("Ada", "+alts", "Ida"),
    ("Ada", "+scene/search zeppelin", "finds a zeppelin"),
    ("Ada", "+conflict 1", "[3 4 3] 10"),
    ("Wizard", "look Café", "A beaded curtain."),
    ("Wizard", "inventory", "Teapot"),
    ("Wizard", "@undestroy #39", "Mistake"),
    ("Wizard", "@ban/list", "192.0.2.0/24"),
    ("Wizard", "@audit", "Spam"),
    ("Wizard", "@motd", "Mind the gap."),
]


@pytest.mark.parametrize(
    "saved", sorted(Path(__file__).parent.glob("format-*.zip")), ids=lambda path: path.stem
)
def test_a_saved_game_plays_on(saved, tmp_path):
    restore(folder := GameFolder(tmp_path), saved)
    assert "No mistakes" in check(folder)
    with Stage(folder.path) as stage:
        for name in ("Ada", "Bo", "Wizard"):
            stage.join(name, verb="connect")
        assert "7 to 8" not in stage.ask("Wizard", "+conflict 2")
        stage.wait(600)
        assert "7 to 8" in "".join(stage.take("Wizard"))
        for name, line, kept in KEPT:
            assert kept in stage.ask(name, line), line


def test_a_world_from_before_any_beat_board_or_channel_was_written_plays_on(tmp_path):
    restore(folder := GameFolder(tmp_path), Path(__file__).with_name("format-1.zip"))
    for name in ("beats.toml", "boards.toml", "channels.toml"):
        (folder.world / name).unlink()
    with Stage(folder.path) as stage:
        stage.join("Wizard", verb="connect")
        stage.join("Ada", verb="connect")
        stage.wait(600)
        stage.type("Wizard", "home")
        for line in ("home", "+challenge Wizard=Persuasion", "+throw 1"):
            stage.type("Ada", line)
        assert "Hands come out" in stage.ask("Wizard", "+throw 2")
