"""Format 1 had no runners, did not count poses, and let an NPC become a participant who could never share."""

import sqlite3

from throwdown.features.scenes.model import POSES_FOR_A_VETO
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

    rewrite(db, "record", "scene", convert)
    rewrite(db, "history", "scene", convert)


def _disown(db: sqlite3.Connection, scene: int, npc: int) -> None:
    """Who voiced the NPC was not stored, so its lines become the game's own."""
    anonymous = "CAST(json_set(CAST(body AS TEXT), '$[1]', NULL) AS BLOB)"
    db.execute(
        f"UPDATE history SET body = {anonymous} WHERE {_OF_SCENE} AND {_AUTHOR} = :npc",
        {"scene": scene, "npc": npc},
    )
