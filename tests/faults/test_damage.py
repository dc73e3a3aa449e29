"""A plugin that stores a value of the wrong type, and a game in which one already has."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from live import THROWDOWN
from throwdown.testing.stage import Stage

KETTLE = (Path(__file__).parents[1] / "plugins" / "kettle.py").read_text()


def stage_with(folder, plugin):
    (folder / "plugins").mkdir(exist_ok=True)
    (folder / "plugins" / "kettle.py").write_text(plugin)
    stage = Stage(folder)
    stage.join("Ada")
    return stage


def stored(folder):
    with closing(sqlite3.connect(folder / "game.db")) as db:
        return db.execute(
            "SELECT kind FROM record WHERE kind LIKE 'kettle%' OR id LIKE 'kettle%'"
            " UNION ALL SELECT kind FROM history WHERE kind LIKE 'kettle%'"
        ).fetchall()


@pytest.mark.parametrize(
    ("right", "wrong", "where"),
    [
        ("if before else 1", "if before else 5 / 2", "kettle.cups"),
        ("if before else 1", "if before else None", "kettle.cups"),
        ("turn.me.id, turn.now)", "turn.me.id, 'now')", "kettle.brew"),
        ("turn.me.id, turn.now)", "turn.me.id, float('nan'))", "kettle.brew"),
    ],
)
def test_a_turn_that_stores_the_wrong_type_is_undone(tmp_path, right, wrong, where):
    with stage_with(tmp_path, KETTLE.replace(right, wrong)) as stage:
        with pytest.raises(TypeError, match=f"'{where}' cannot store that"):
            stage.type("Ada", "+brew")
        assert "nothing was changed" in stage.take("Ada")[-1]
        stage.type("Ada", "@desc me=Tall.")
    assert stored(tmp_path) == []


def damage(folder, statement):
    with closing(sqlite3.connect(folder / "game.db")) as db, db:
        assert db.execute(statement).rowcount == 1


def edit(kind, field, value):
    body = f"CAST(json_set(CAST(body AS TEXT), '$.{field}', {value}) AS BLOB)"
    newest = f"SELECT max(id) FROM record WHERE kind = '{kind}'"
    return f"UPDATE record SET body = {body} WHERE kind = '{kind}' AND id = ({newest})"


@pytest.mark.parametrize(
    ("count", "outcome", "cup"), [("2.5", "drops the fraction", 3), ("'x'", "without it", 1)]
)
def test_a_damaged_game_opens_and_names_the_record(tmp_path, caplog, count, outcome, cup):
    with stage_with(tmp_path, KETTLE) as stage:
        stage.type("Ada", "+brew")
        damage(tmp_path, edit("kettle.cups", "count", count))
        stage.restart()
        (message,) = [message for message in caplog.messages if "damaged" in message]
        assert message.startswith("The saved 'kettle.cups' record ")
        assert outcome in message
        stage.type("Ada", "+brew")
        stage.wait(60)
        assert stage.take("Ada")[-1] == f"Cup {cup} is ready, of 2."


def test_a_character_with_a_damaged_field_loses_only_that(tmp_path):
    with stage_with(tmp_path, KETTLE) as stage:
        damage(tmp_path, edit("character", "description", "2.5"))
        stage.restart()
        assert stage.ask("Ada", "say Hello.") == 'You say, "Hello."'


def test_check_and_backup_name_the_damage(tmp_path):
    with stage_with(tmp_path, KETTLE) as stage:
        stage.type("Ada", "+brew")
    damage(tmp_path, edit("kettle.cups", "count", "2.5"))
    damage(tmp_path, "UPDATE history SET body = CAST('[]' AS BLOB) WHERE kind = 'kettle.brew'")
    for verb, status in (("check", 1), ("backup", 0)):
        ran = subprocess.run(
            [*THROWDOWN, verb, "--game", tmp_path], capture_output=True, text=True, check=False
        )
        said = ran.stdout + ran.stderr
        assert (ran.returncode, "verified" in said) == (status, False)
        assert "'kettle.cups' record" in said
        assert "'kettle.brew' entry" in said
