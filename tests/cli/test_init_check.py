"""`throwdown init` and `throwdown check`, and the files that owners edit."""

import os
import re

import pytest

from owners import files_in, throwdown
from throwdown.engine import Problems
from throwdown.features.accounts.login import GameSettings
from throwdown.features.staff.registration import StaffSettings
from throwdown.owner_files.settings import Settings
from throwdown.rulesets.published.book import RuleOptions
from throwdown.testing import Stage
from throwdown_server.cli.check import check
from throwdown_server.cli.init import init
from throwdown_server.folder import GameFolder
from throwdown_server.gateway.settings import ConnectionLimits, Network


@pytest.fixture
def folder(tmp_path):
    init(folder := GameFolder(tmp_path / "game"))
    return folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def mistakes(folder):
    with pytest.raises(Problems) as problems:
        check(folder)
    return [line.removeprefix(f"{folder.path}/") for line in problems.value.lines]


def test_init_writes_a_private_folder_that_passes_and_is_not_yet_a_game(tmp_path):
    (game := tmp_path / "game").mkdir(0o755)
    throwdown("init", game)
    assert not any(path.stat().st_mode & 0o077 for path in (game, *game.rglob("*")))
    before = files_in(game)
    assert "No mistakes" in throwdown("check", game)
    assert files_in(game) == before


def test_init_keeps_what_is_there(folder):
    folder.config.write_text("[game]\nname = Haven\n")
    (folder.world / "boards.toml").unlink()
    before = files_in(folder.path)
    assert "Wrote" not in init(folder)
    assert files_in(folder.path) == before


def test_a_folder_with_other_things_in_it_keeps_its_permissions(tmp_path):
    (tmp_path / "shopping.txt").touch()
    tmp_path.chmod(0o755)
    init(GameFolder(tmp_path))
    assert "chmod 700" in check(GameFolder(tmp_path))


def test_every_commented_setting_can_be_switched_on(folder):
    folder.config.write_text(re.sub(r"(?m)^#(?=\w)", "", folder.config.read_text()))
    assert "\nport = 4201\n" in folder.config.read_text()
    assert "No mistakes" in check(folder)


def test_every_mistake_is_reported_at_once_with_its_file_and_entry(folder):
    edit(folder.config, "#name = Throwdown", "nmae = Haven\nport = 23")
    edit(folder.config, "#web_port = 4280", "web_port = eighty")
    edit(
        folder.config, "[staff]", "[rules]\nbeat_seconds = 1,5\nhp_per_pip = 0\n[backups]\nkeep_latest = 0\n"
    )
    edit(folder.world / "rooms.toml", "\ndescription", "\ndescripton")
    edit(folder.world / "skills.toml", "\nattribute =", "\natribute =")
    edit(folder.world / "boards.toml", "\nname =", "\nname")
    found = "\n".join(mistakes(folder))
    for expected in (
        r"config.ini: \[game\] nmae is not a setting. Did you mean name\?",
        r"config.ini: \[game\] port is not a setting. It belongs under .*\[network\]",
        r"config.ini: \[network\] web_port = eighty: write a whole number\.$",
        r"config.ini: \[rules\] beat_seconds = 1,5: ",
        r"config.ini: \[rules\] hp_per_pip = 0: ",
        r"config.ini: \[backups\] keep_latest = 0: write a whole number, at least 1\.$",
        r'rooms.toml: room "[^"]+": there is no key "descripton". Did you mean description\?',
        r'skills.toml: skill "[^"]+": there is no key "atribute"',
        r"boards.toml: .*line \d+",
    ):
        assert len(re.findall(f"(?m)^{expected}", found)) == 1, found


def test_each_file_in_another_encoding_is_named(folder):
    for name in ("boards.toml", "gear.toml"):
        (folder.world / name).write_text("# café\n", "cp1252")
    assert [line.partition(":")[0] for line in mistakes(folder)] == ["world/boards.toml", "world/gear.toml"]


def test_a_missing_certificate_is_found_before_a_start(folder):
    edit(folder.config, "#certificate =", "certificate = chain.pem")
    assert "chain.pem" in "".join(mistakes(folder))


def test_removing_what_a_sheet_uses_is_found_while_the_game_runs(folder):
    gear = folder.world / "gear.toml"
    without = gear.read_text("utf-8")
    gear.write_text(without + '\n[[gear]]\nname = "Kazoo"\nclearance = "Red"\n', "utf-8")
    with Stage(folder.path) as stage:
        stage.join("Ada")
        stage.join("Wizard")
        stage.type("Wizard", "+gear/give Ada=Kazoo")
        assert "No mistakes" in check(folder)
        gear.write_text(without, "utf-8")
        assert re.search("Kazoo.*Ada|Ada.*Kazoo", "".join(mistakes(folder)))


def test_files_as_windows_saves_them_give_the_same_game(folder, tmp_path):
    init(windows := GameFolder(tmp_path / "windows"))
    edit(windows.world / "gear.toml", "\nname = ", "\nname\xa0=\xa0")
    seen = []
    for game, encoding, newline in ((folder, "utf-8", "\n"), (windows, "utf-8-sig", "\r\n")):
        edit(game.config, "#name = Throwdown", "name = Café #1, 100% ours")
        for file in (game.config, *game.world.iterdir()):
            file.write_text(file.read_text("utf-8"), encoding, newline=newline)
        with Stage(game.path) as stage:
            stage.join("Ada")
            seen.append([stage.ask("Ada", line) for line in ("look", "+sheet", "+bbread", "LOGOUT")])
    assert seen[0] == seen[1]
    assert "Café #1, 100% ours" in seen[1][-1]


def test_a_section_may_be_added_again_at_the_end():
    settings = Settings()
    settings.add_file("[network]\nport = 1\n[game]\nname = Haven\n[Network]\n  web_port = 2\n", "config.ini")
    assert (settings.read(Network).port, settings.read(Network).web_port) == (1, 2)
    assert settings.read(GameSettings).name == "Haven"


def test_values_are_taken_as_people_write_them():
    settings = Settings()
    typed = '[game]\nname = "Café #1"\n[network]\nport = 23  # old\nlisten = :: # all\n'
    settings.add_file(typed + "[rules]\nreach = Maximum", "config.ini")
    assert settings.read(GameSettings).name == "Café #1"
    assert (settings.read(Network).port, settings.read(Network).listen) == (23, ("::",))
    assert settings.read(RuleOptions).reach.value == "maximum"
    settings.add_overrides(["rules.reach=most"])
    with pytest.raises(Problems, match="reach = most: write likely or maximum"):
        settings.read(RuleOptions)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name = Haven", "config.ini, line 1: a [section] must come before this line."),
        ("[game]\nname Haven", 'config.ini, line 2: "name Haven" is not a [section], a key = value or a #'),
        ("[game]\n[network\n", 'config.ini, line 2: "[network" is not'),
        ("[game]\nname = A\nNAME = B", "config.ini: [game] name is set twice."),
        ("[game]\nname = A\n[game]\nname = B", "config.ini: [game] name is set twice."),
    ],
)
def test_a_line_that_cannot_be_read_is_named(text, complaint):
    with pytest.raises(Problems, match=re.escape(complaint)):
        Settings().add_file(text, "config.ini")


@pytest.mark.parametrize("verb", [["check"], ["backup"], ["export", "out"], ["password"]], ids=" ".join)
def test_a_mistyped_folder_is_named_and_not_made(tmp_path, verb):
    assert "There is no game in" in throwdown(verb[0], "gmae", *verb[1:], fails=True, cwd=tmp_path)
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_root_leaves_no_files_of_its_own_in_a_users_game(folder):
    folder.game_marker.touch()
    os.chown(folder.game_marker, 12345, -1)
    assert "another user's game" in throwdown("backup", folder.path, fails=True)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[staff]\nregistration = invite", "write open, invitation or closed."),
        ("[rules]\nbeat_seconds = 1,500", "write a number"),
        ("[network]\nport = 4280", "port and web_port are the same"),
        ("[network]\nlisten =", "listen is empty"),
        ("[network]\nlisten = 0..0.0", "is not an address"),
    ],
)
def test_a_value_that_would_stop_a_start_is_named_once(folder, text, complaint):
    folder.config.write_text(text)
    (found,) = mistakes(folder)
    assert complaint in found


def test_values_as_a_word_processor_has_them():
    settings = Settings()
    typed = "[game]\nname = “Haven”\n[limits]\nconnections = 10,000\n[staff]\nregistration = Closed"
    settings.add_file(typed, "config.ini")
    assert (settings.read(GameSettings).name, settings.read(ConnectionLimits).connections) == ("Haven", 10000)
    assert settings.read(StaffSettings).registration == "closed"


@pytest.mark.parametrize("name", ["config.ini.txt", "Config.ini", "plugins/cards.py.txt"])
def test_settings_or_a_plugin_saved_under_the_wrong_name_are_named(folder, name):
    (folder.path / name).touch()
    (found,) = mistakes(folder)
    assert found.startswith(f"{name}: nothing reads this file.")


def test_no_second_game_is_begun_inside_the_first(folder):
    folder.game_marker.touch()
    assert "--game ." in throwdown("init", "game", fails=True, cwd=folder.path)
    assert not (folder.path / "game").exists()
