"""Format 1 had no runners, did not count poses, and let an NPC become a participant who could never share."""

import sqlite3

import msgspec

from throwdown.engine import Role
from throwdown.engine.text import tag
from throwdown.features.scenes.model import POSES_FOR_A_VETO
from throwdown.features.story import VOICED_BY
from throwdown_server.host.format_2.rows import Json, World, rewrite

# A log entry is an array: its time, its author, its text, and whether it is a rules line.
_AUTHOR, _IS_RULES = "json_extract(CAST(body AS TEXT), '$[1]')", "json_extract(CAST(body AS TEXT), '$[3]')"
_OF_SCENE = """id IN (SELECT id FROM shelved WHERE kind = 'pose' AND shelf = :scene UNION ALL
    SELECT id FROM history WHERE id > (SELECT shelved FROM progress) AND kind = 'pose' AND shelf = :scene)"""


def upgrade(db: sqlite3.Connection, _: World) -> None:
    characters = {key for (key,) in db.execute("SELECT id FROM record WHERE kind = 'character'")}

    def convert(scene: Json) -> None:
        scene["runners"] = [scene["starter"]]
        scene["joined"] = [scene["starter"]] if scene["ended"] is None else []
        counting = f"SELECT {_AUTHOR}, count(*) FROM history WHERE {_OF_SCENE} AND NOT {_IS_RULES} GROUP BY 1"
        poses = dict(db.execute(counting, {"scene": scene["id"]}))
        for key, participant in list(scene["cast"].items()):
            participant["poses"] = min(poses.get(int(key), 0), POSES_FOR_A_VETO)
            if participant["account"] is None:
                del scene["cast"][key]
                _disown(db, scene["id"], int(key))
        scene["left"] = [int(key) for key in scene["cast"] if int(key) not in characters]

    _mark_npc_lines(db)
    rewrite(db, "record", "scene", convert)
    rewrite(db, "history", "scene", convert)


def _mark_npc_lines(db: sqlite3.Connection) -> None:
    """Their `[GM Wizard]` was plain text, which would now be shown as an imitation."""
    query = "SELECT body FROM record WHERE kind = 'character'"
    everyone = (msgspec.json.decode(body) for (body,) in db.execute(query))
    marks = {one["id"]: VOICED_BY.filled(one["name"]) for one in everyone if one["role"] >= Role.GM}
    query = "SELECT id FROM history WHERE kind = 'pose' AND instr(CAST(body AS TEXT), ' [GM ')"
    for (key,) in db.execute(query).fetchall():
        (body,) = db.execute("SELECT body FROM history WHERE id = ?", (key,)).fetchone()
        at, author, text, *rest = msgspec.json.decode(body)
        if (mark := marks.get(author)) and text.endswith(f" {mark}"):
            entry = [at, author, text.removesuffix(mark) + tag(mark), *rest]
            db.execute("UPDATE history SET body = ? WHERE id = ?", (msgspec.json.encode(entry), key))


def _disown(db: sqlite3.Connection, scene: int, npc: int) -> None:
    """Who voiced the NPC was not stored, so its lines become the game's own."""
    anonymous = "CAST(json_set(CAST(body AS TEXT), '$[1]', NULL) AS BLOB)"
    db.execute(
        f"UPDATE history SET body = {anonymous} WHERE {_OF_SCENE} AND {_AUTHOR} = :npc",
        {"scene": scene, "npc": npc},
    )
