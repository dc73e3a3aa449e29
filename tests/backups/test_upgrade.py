"""A change of format is preceded by a backup, and is all or nothing."""

import signal
import subprocess
import sys

import pytest

from owners import files_in, sql, throwdown, whole_game
from throwdown.engine import Problems
from throwdown.testing import Stage
from throwdown_server.backups.catalogue import backups_of
from throwdown_server.backups.restore import restore
from throwdown_server.host import migrations, schema

FORMAT = schema.FORMAT

KILLED_PART_WAY = """
import os, pathlib, signal, sys
from throwdown.testing import Stage
from throwdown_server.host import migrations, schema

def step(db, world):
    db.execute("UPDATE record SET body = randomblob(200000)")  # more than SQLite keeps in memory
    os.kill(os.getpid(), signal.SIGKILL)

migrations.STEPS.append(step)
schema.FORMAT += 1
Stage(pathlib.Path(sys.argv[1]))
"""


def next_release(monkeypatch, statement):
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, lambda db, _: db.execute(statement)])
    monkeypatch.setattr(schema, "FORMAT", FORMAT + 1)


def test_an_upgrade_can_be_undone_from_its_backup(folder, monkeypatch):
    before = whole_game(folder)
    next_release(monkeypatch, "CREATE TABLE novelty (id)")
    with Stage(folder.path) as stage:
        stage.restart()
    assert sql(folder, "PRAGMA user_version") == [(FORMAT + 1,)]
    monkeypatch.undo()
    (backup,) = backups_of(folder, f"before-format-{FORMAT + 1}")
    restore(folder, backup.path)
    assert whole_game(folder) == before


def test_no_backup_means_no_upgrade(folder, monkeypatch):
    folder.backups.write_text("A file is in the folder's way.")
    next_release(monkeypatch, "CREATE TABLE novelty (id)")
    with pytest.raises(Problems, match="No backup was made"):
        Stage(folder.path)
    assert sql(folder, "PRAGMA user_version") == [(FORMAT,)]


def test_an_upgrade_that_keeps_failing_keeps_one_backup(folder, monkeypatch):
    next_release(monkeypatch, "DROP TABLE never_was")
    for _ in range(2):
        with pytest.raises(Problems, match="never_was"):
            Stage(folder.path)
    assert len(backups_of(folder)) == 1


def test_a_kill_during_an_upgrade_leaves_the_old_game_whole(folder):
    before = whole_game(folder)
    assert subprocess.run([sys.executable, "-c", KILLED_PART_WAY, folder.path]).returncode == -signal.SIGKILL
    assert whole_game(folder) == before
    assert sql(folder, "PRAGMA user_version") == [(FORMAT,)]


def test_a_newer_game_is_refused_untouched(folder, make_server):
    sql(folder, f"PRAGMA user_version = {FORMAT + 1}")
    folder.config.write_text("[game]\nnovelty = on\n")
    before = files_in(folder.path)
    server = make_server(folder=folder.path).launch()
    assert server.wait() == 1
    for said in (server.log, *(throwdown(verb, folder.path, fails=True) for verb in ("check", "password"))):
        assert "saved by a newer Throwdown" in said
        assert "novelty" not in said
    assert files_in(folder.path) == before
