"""From a game that was tried out to a new one."""

import os
import pty
import shutil
import subprocess

import pytest

from live import PATIENCE, THROWDOWN, Server
from owners import files_in, throwdown
from throwdown.engine import Problems
from throwdown.features.accounts import GameSettings
from throwdown.owner_files.world import KITS
from throwdown.testing import Stage
from throwdown_server.cli.check import check
from throwdown_server.cli.init import init
from throwdown_server.cli.start_over import start_over
from throwdown_server.folder import GameFolder
from throwdown_server.lock import claimed


@pytest.fixture
def tried(tmp_path):
    init(folder := GameFolder(tmp_path / "game"), name='Café #1, "100%"')
    with Stage(folder.path) as stage:
        stage.join("Ada")
    return folder


def replace_world(folder, kit):
    shutil.rmtree(folder.world)
    shutil.copytree(str(KITS / kit), folder.world)


@pytest.mark.parametrize("kit", ["saltmarsh", "fudge"])
def test_a_replaced_world_gets_one_message_whose_advice_works(tried, kit):
    replace_world(tried, kit)
    for attempt in (lambda: check(tried), lambda: Stage(tried.path)):
        with pytest.raises(Problems, match="throwdown start-over") as raised:
            attempt()
        assert len(raised.value.lines) == 1
    mine = files_in(tried.world)
    start_over(tried, None)
    assert files_in(tried.world) == mine
    with Stage(tried.path) as stage:
        stage.join("Ada")
        assert "Obvious exits" in stage.ask("Ada", "look")
        assert stage.turn().settings(GameSettings).name == 'Café #1, "100%"'


def test_reload_gives_the_same_advice(tried):
    with Stage(tried.path) as stage:
        stage.join("Wizard")
        replace_world(tried, "saltmarsh")
        said = " ".join(stage.ask("Wizard", "@reload").split())
    assert "have 1 mistake:" in said
    assert "throwdown start-over" in said


def test_what_is_set_aside_is_a_whole_game_with_its_backups(tried):
    throwdown("backup", tried.path)
    before = files_in(tried.path)
    throwdown("start-over", tried.path, "--world", "d20")
    (aside,) = tried.path.glob("set-aside-*")
    assert files_in(aside) == before
    assert (tried.world / "ruleset.toml").exists()
    with Stage(aside) as stage:
        stage.join("Ada", verb="connect")
        assert "Obvious exits" in stage.ask("Ada", "look")
    assert "nothing to set aside" in throwdown("start-over", tried.path, fails=True)


def test_a_running_game_is_not_set_aside(tried):
    with claimed(tried):
        assert "is in use" in throwdown("start-over", tried.path, fails=True)
    assert tried.database.exists()


def test_init_asks_at_a_terminal_and_nowhere_else(tmp_path):
    assert "?" not in throwdown("init", tmp_path / "quiet", input="Haven\n")
    assert "Set the name in it" in throwdown("init", tmp_path / "quiet", "--name", "Haven", fails=True)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"  Haven  \nnonesuch\nPOOL\n")
    command = [*THROWDOWN, "init", "--game", tmp_path / "asked"]
    subprocess.run(command, stdin=terminal, stdout=terminal, stderr=terminal, timeout=PATIENCE, check=True)
    os.close(terminal)
    os.close(keyboard)
    asked = GameFolder(tmp_path / "asked")
    assert asked.settings().read(GameSettings).name == "Haven"
    assert (asked.world / "ruleset.toml").read_text() == (KITS / "pool" / "ruleset.toml").read_text()


def test_a_first_serve_writes_a_short_config_that_sets_nothing(tmp_path):
    server = Server(tmp_path / "game", tmp_path / "log")
    try:
        server.start()
    finally:
        server.close()
    written = (tmp_path / "game" / "config.ini").read_text().splitlines()
    assert "#name = Throwdown" in written
    assert len(written) < 40
    assert all(line.startswith(("#", "[")) for line in written if line)
