import json
import re

from throwdown.engine import Character
from throwdown.engine.timers import Timer
from throwdown.features.conflict import Conflict
from throwdown.features.sheets import companion_of
from throwdown.testing import Stage
from throwdown_server import wire

NAMES = [f"Fighter{letter}" for letter in "abcdefghijklmnopqrst"]


def test_a_brawl_reads_as_a_digest_and_your_own_part(tmp_path):
    with Stage(tmp_path, ["limits.flood=off"]) as stage:
        for name in ("Cy", *NAMES):
            stage.join(name)
        for name, target in zip(NAMES, [*NAMES[1:], NAMES[0]], strict=True):
            stage.type(name, f"+attack {target}/{target} drops.")
        for name in NAMES[1:]:
            stage.type(name, "+defend")
        stage.received.clear()
        stage.type(NAMES[0], "+defend")
        stage.wait(10)
        watched = stage.take("Cy")
        assert len(watched) <= 8
        assert any(line.count("; ") == len(NAMES) - 1 for line in watched)
        own = stage.take(NAMES[0])
        assert len(own) <= 18
        assert sum(" Stakes " in line for line in own) == 2
        assert any(re.search("You (hit|miss) Fighterb.*Blaster 5D", line) for line in own)
        assert any(re.search("Fightert (hits|misses) you.*Blaster 5D", line) for line in own)
        assert stage.ask("Cy", "+conflict 1").count("Dodge 4D+1") == len(NAMES)
        rolls = json.loads(stage.ask("Cy", "+conflict/json 1"))["rolls"]
        assert sum(roll["for"] == "dodge" for roll in rolls) == len(NAMES)


def test_a_large_rounds_records_are_gathered_for_those_it_does_not_concern(tmp_path):
    with Stage(tmp_path, ["limits.flood=off"]) as stage:
        for name in ("Wizard", *NAMES):
            stage.join(name, wire.Negotiation(name="dumb", gmcp=True))
        stage.type("Wizard", f"+fight {', '.join(NAMES[:10])} vs {', '.join(NAMES[10:])}")
        for name, target in zip(NAMES[:10], NAMES[10:], strict=True):
            stage.received.pop(target)
            stage.type(name, f"+attack {target}")
            assert b'"command":"+defend#1"' in stage.received[target].replace(b" ", b"")
        stage.wait(2)
        (gathered,) = re.findall(rb"Throwdown\.Conflict (.*?)\xff\xf0", stage.received["Wizard"])
        assert len(json.loads(gathered)["pairs"]) == 10


def test_past_conflicts_take_no_memory(stage):
    def rows():
        return {table.name: len(table.rows) for table in stage.turn().state.tables.values()}

    def duel():
        for name, line in (("Ada", "+challenge Bo=Persuasion"), ("Ada", "+throw 0"), ("Bo", "+throw 5")):
            stage.type(name, line)
        stage.wait(5)

    duel()
    before = rows()
    for _ in range(5):
        duel()
    assert rows() == before
    assert not stage.turn().all(Conflict)
    assert not [timer for timer in stage.turn().all(Timer) if timer.action.startswith("conflict")]
    assert "Ada shows 0. Bo shows 5." in stage.ask("Ada", "+conflict 1")


def test_stated_limits_refuse_at_once(stage):
    assert "limit is 2,000" in stage.ask("Ada", "+attack Bo/" + "x" * 2001)
    assert "limit is 100" in stage.ask("Ada", "+attack " + "Bo, " * 500)
    for _ in range(10):
        stage.type("Ada", "+test Bo=odds")
    assert "which is the limit" in stage.ask("Ada", "+test Bo=odds")


def test_a_crash_leaves_no_sparring_partner_behind(stage):
    stage.type("Ada", "practice")
    assert any(companion_of(stage.turn(), one) for one in stage.turn().all(Character))
    stage.links.clear()
    stage.restart()
    assert not any(companion_of(stage.turn(), one) for one in stage.turn().all(Character))
