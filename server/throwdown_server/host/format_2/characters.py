"""Format 1 kept a sparring partner's player on the character, and `@reveals` as a preference's field."""

import sqlite3

from throwdown_server.host.format_2.rows import Json, World, rewrite


def upgrade(db: sqlite3.Connection, _: World) -> None:
    companions: dict[int, int | None] = {}

    def take_companion(character: Json) -> None:
        companions[character["id"]] = character.pop("companion_of", None)

    rewrite(db, "record", "character", take_companion)
    rewrite(db, "record", "npc", lambda npc: npc.update(companion_of=companions.get(npc["id"])))
    rewrite(db, "record", "account", _move_reveals)


def _move_reveals(account: Json) -> None:
    if account["preferences"].pop("whole_reveals", None):
        account["preferences"]["options"] = {"@reveals": "whole"}
