"""`throwdown export`, `import` and `password`."""

import pytest

from owners import throwdown
from throwdown.engine import Problems
from throwdown.testing import Stage
from throwdown_server.backups.catalogue import backups_of
from throwdown_server.backups.restore import restore
from throwdown_server.cli.export_import import export, import_map
from throwdown_server.cli.password import reset_password
from throwdown_server.folder import GameFolder


@pytest.fixture
def folder(tmp_path):
    with Stage(tmp_path / "game") as stage:
        stage.join("Mary_Ann")
    return GameFolder(tmp_path / "game")


def answer(folder, line):
    with Stage(folder.path) as stage:
        stage.join("Wizard")
        return stage.ask("Wizard", line)


def test_a_running_games_rooms_and_logs_go_out_and_its_rooms_into_another(folder, tmp_path):
    out = tmp_path / "out"
    with Stage(tmp_path / "source", now=2e9) as stage:
        stage.join("Wizard")
        for line in ("@dig Café=Café,Out", "@desc Café=A beaded curtain.", "+scene/start", ":waits in Łódź."):
            stage.type("Wizard", line)
        assert "1 scene log" in throwdown("export", stage.folder.path, out)
    assert "\nWizard waits in Łódź.\n" in (out / "scenes" / "00001.txt").read_text("utf-8")
    rooms = out / "rooms.toml"
    rooms.write_text(rooms.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert "Imported" in throwdown("import", folder.path, out)
    assert "Café" in answer(folder, "@find Café")
    restore(folder, backups_of(folder, "before-import")[0].path)
    assert "Café" not in answer(folder, "@find Café")


def test_export_overwrites_nothing(folder):
    with pytest.raises(Problems, match="already holds files"):
        export(folder, folder.world)


def test_an_import_with_a_mistake_names_its_file_and_changes_nothing(folder, tmp_path):
    (file := tmp_path / "attic.toml").write_text(
        '[[room]]\nname = "Attic"\n[[room]]\nname = "Loft"\nflag = []'
    )
    with pytest.raises(Problems, match=r'attic\.toml: room "Loft": there is no key "flag"'):
        import_map(folder, file)
    assert "#" not in answer(folder, "@find Attic")
    assert not backups_of(folder)


def test_a_locked_out_owner_gets_back_in(make_server):
    server = make_server().start()
    assert "Stop that one first" in throwdown("password", server.folder, fails=True)
    server.stop()
    password = throwdown("password", server.folder).partition("Wizard is now ")[2].split()[0]
    make_server().start().log_in("Wizard", password)


def test_any_player_can_be_named(folder):
    with pytest.raises(Problems, match="Did you mean Mary Ann"):
        reset_password(folder, "Mary An")
    password = reset_password(folder, "mary ann").partition("Mary Ann is now ")[2].split()[0]
    with Stage(folder.path) as stage:
        stage.open("link")
        assert "not the right password" in stage.ask("link", 'connect "Mary Ann" correct-horse')
        stage.type("link", f'connect "Mary Ann" {password}')
        assert stage.ask("link", ":is back.") == "Mary Ann is back."
