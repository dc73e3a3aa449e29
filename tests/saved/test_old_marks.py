"""Format 1 stored marks as plain text. What was real then must not read as an imitation now."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from throwdown.testing import Stage
from throwdown_server.backups.restore import restore
from throwdown_server.folder import GameFolder

READING = (
    ("Ada", "+scene/log 1"),
    ("Ada", "@channel/recall pub"),
    ("Bo", "page/recall"),
    ("Bo", "@mail 1"),
    ("Bo", "+bbread 2/1"),
    ("Ada", "+myjob 1"),
    ("Ada", "+conflict 1"),
    ("Wizard", "+conflict 2"),
)


def test_only_a_gms_own_mark_becomes_real(tmp_path):
    restore(folder := GameFolder(tmp_path), Path(__file__).with_name("format-1.zip"))
    with closing(sqlite3.connect(folder.database)) as db, db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        characters = [
            json.loads(body) for (body,) in db.execute("SELECT body FROM record WHERE kind = 'character'")
        ]
        ids = {one["name"]: one["id"] for one in characters}
        poses = db.execute("SELECT id, body FROM history WHERE kind = 'pose' AND shelf = 1").fetchall()
        lines = [("Wizard", "Kray nods. [GM Wizard]"), ("Ada", "Kray falls. [GM Ada]")]
        for (key, body), (author, text) in zip(poses[:2], lines, strict=True):
            entry = [json.loads(body)[0], ids[author], text, False, False]
            db.execute("UPDATE history SET body = ? WHERE id = ?", (json.dumps(entry).encode(), key))
    with Stage(folder.path) as stage:
        for name in ("Ada", "Bo", "Wizard"):
            stage.join(name, verb="connect")
        read = "\n".join(stage.ask(name, line) for name, line in READING).splitlines()
    assert "Kray nods. [GM Wizard]" in read
    assert [line for line in read if "[quoted]" in line] == ["Kray falls. [GM Ada] [quoted]"]
