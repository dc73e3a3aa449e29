"""However builders dig, destroy and undo, nothing points at a room that is gone."""

import random
import re

import pytest

from throwdown.engine import EXITS_BY_ROOM, Character, Exit, Room, Thing
from throwdown.features.building.destroy import DestroyedObject
from throwdown.testing import Stage


@pytest.mark.parametrize("seed", range(3))
def test_the_map_stays_whole(tmp_path, seed):
    pick = random.Random(seed).choice
    with Stage(tmp_path) as stage:
        for name in ("Wizard", "Ada", "Bo"):
            stage.join(name)
        stage.drop("Bo")
        undone = 0
        for _ in range(300):
            turn = stage.turn()
            room, way, destroyed = (
                pick([one.id for one in turn.all(kind)] or [0]) for kind in (Room, Exit, DestroyedObject)
            )
            names, who = f"{pick('xyz')}1,{pick('xyz')}2", pick(["me", "*Ada", "*Bo"])
            line = pick(
                [
                    *(f"@dig Cell={names}", f"@open {pick('xyz')}1=#{room}", f"@link #{way}=#{room}"),
                    *(f"@tel {who}=#{room}", f"@link {who}=#{room}", "@create Rock", "drop rock"),
                    *(f"@destroy #{room}", "@destroy here", f"@destroy #{way}", f"@flag #{room}=start"),
                    *[f"@undestroy #{destroyed}"] * 2,
                ]
            )
            undone += "is back" in stage.ask("Wizard", line)
            rooms = {room.id for room in turn.all(Room)}
            assert all({one.room, one.home} <= rooms for one in turn.all(Character)), line
            assert all({way.room, way.destination} <= rooms for way in turn.all(Exit)), line
            assert all(one.holder in rooms or turn.find(Character, one.holder) for one in turn.all(Thing))
            for key in rooms:
                names = [way.name for way in turn.where(EXITS_BY_ROOM, key)]
                assert len(names) == len(set(names)), line
        assert undone > 10


def test_find_and_examine_come_in_pages(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Wizard")
        for number in range(45):
            stage.type("Wizard", f"@dig Café {number}=,Out")
        pages = [stage.ask("Wizard", "@find CAFE"), stage.ask("Wizard", "@find CAFE=2")]
        assert pages[0].endswith("Next: @find CAFE=2")
        assert re.findall(r"Café (\d+)", "".join(pages)) == list(map(str, range(45)))
        assert stage.ask("Wizard", "@find =2").endswith("Page 2 of 2.")
        pages = [stage.ask("Wizard", "examine"), stage.ask("Wizard", "examine #1=2")]
        assert pages[0].endswith("Next: examine #1=2")
        assert re.findall(r"Café (\d+)", "".join(pages)) == list(map(str, range(45)))
