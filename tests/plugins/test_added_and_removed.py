"""Plugins come, go and break, and the game's data outlasts them."""

import re
from pathlib import Path

import pytest

from throwdown.engine import Problems
from throwdown.testing import Stage
from throwdown_server.cli.check import check
from throwdown_server.cli.init import init
from throwdown_server.folder import GameFolder

KETTLE = Path(__file__).with_name("kettle.py").read_text()


@pytest.fixture
def folder(tmp_path):
    init(folder := GameFolder(tmp_path / "game"))
    return folder


def brews(folder, *settings, seconds=60):
    with Stage(folder.path, settings) as stage:
        stage.join("Ada")
        stage.ask("Ada", "+brew")
        stage.wait(seconds)
        return stage.take("Ada") == ["Cup 1 is ready, of 1."]


def test_a_file_as_windows_saves_it_adds_a_command_and_a_setting(folder):
    (folder.plugins / "my kettle.py").write_text(KETTLE, "utf-8-sig", newline="\r\n")
    assert "Plugins: plugins/my kettle.py." in check(folder)
    assert brews(folder, "kettle.seconds=5", seconds=5)
    with pytest.raises(Problems, match=r"\[kettle\] secons is not a setting. Did you mean seconds"):
        Stage(folder.path, ["kettle.secons=5"])


def test_a_folder_is_a_package(folder):
    (package := folder.plugins / "kitchen").mkdir()
    (package / "__init__.py").write_text("from .kettle import install\n")
    (package / "kettle.py").write_text(KETTLE)
    assert brews(folder)


@pytest.mark.parametrize("target", ["tea_room", "tea_room:install"])
def test_an_installed_package_is_found_by_its_entry_point(folder, tmp_path, monkeypatch, target):
    (record := tmp_path / "site" / "tea_room-1.0.dist-info").mkdir(parents=True)
    (record / "METADATA").write_text("Name: tea-room\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text(f"[throwdown.plugins]\ntea = {target}\n")
    (record.parent / "tea_room.py").write_text(KETTLE)
    monkeypatch.syspath_prepend(record.parent)
    assert brews(folder)


def test_a_removed_plugins_records_and_timers_wait_for_it(folder):
    (plugin := folder.plugins / "kettle.py").write_text(KETTLE)
    with Stage(folder.path) as stage:
        stage.join("Ada")
        stage.type("Ada", "+brew")
        stage.type("Ada", "+brew")
        off = plugin.rename(folder.plugins / "_kettle.py")
        stage.restart()
        assert "Huh?" in stage.ask("Ada", "+brew")
        stage.wait(3600)
        assert not stage.take("Ada")
        off.rename(plugin)
        stage.restart()
        assert stage.take("Ada") == ["Cup 2 is ready, of 2."]


def test_a_changed_record_is_not_taken_for_a_damaged_database(folder):
    (plugin := folder.plugins / "kettle.py").write_text(KETTLE)
    assert brews(folder)
    plugin.write_text(KETTLE.replace("    count: int\n", "    count: int\n    sugar: bool\n"))
    with pytest.raises(Problems, match=r"'kettle.cups' record .* `sugar`.\nGive a new field a default"):
        Stage(folder.path)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("class Cups:", "class Cups", r'kettle.py", line 19\n.*SyntaxError'),
        ("import attrs", "import atrs", r"line 7.*No module named 'atrs'"),
        ("import attrs", "raise SystemExit", "SystemExit"),
        ("registry.timers", "registry.timer", r"line \d+, in install.*no attribute 'timer'"),
        ("def install", "def instal", r"has no function install\(registry\)"),
        (
            "registry.timers",
            "registry.remove_commands('+nap') or registry.timers",
            "no command called '.nap'",
        ),
        ('"kettle.cups"', '"room"', "Two features use the name 'room'"),
    ],
)
def test_a_broken_plugin_is_named_with_its_fault_and_no_other_is_blamed(folder, old, new, complaint):
    (folder.plugins / "kettle.py").write_text(KETTLE.replace(old, new))
    (folder.plugins / "later.py").write_text("def install(registry): pass\n")
    folder.config.write_text("[kettle]\nseconds = 5\n")
    with pytest.raises(Problems) as problems:
        Stage(folder.path)
    (report,) = problems.value.lines
    assert re.match(f"The plugin plugins/kettle.py .*{complaint}", report, re.DOTALL), report
    assert "throwdown_server" not in report


def test_restart_brings_in_a_plugin_and_survives_a_broken_one(server):
    wizard = server.wizard()
    (plugin := server.folder / "plugins" / "kettle.py").parent.mkdir()
    plugin.write_text(KETTLE.replace("import attrs", "import atrs"))
    assert "plugins/kettle.py is broken" in wizard.ask("@restart", "No module named 'atrs'")
    plugin.write_text(KETTLE)
    wizard.send("@restart")
    server.expect_log("running again")
    wizard.ask("help +brew", "Put the kettle on.")
