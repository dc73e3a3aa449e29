"""Conflicts in a slow scene, between people who are never connected at once, with restarts between."""

import json

import pytest

from throwdown.engine import HOUR
from throwdown.testing import Stage


@pytest.fixture
def visit(tmp_path):
    with Stage(tmp_path) as stage:

        def visit(name, *lines, verb="connect"):
            stage.join(name, verb=verb)
            assert len(stage.turn().presence.online) == 1
            seen = "\n".join(stage.ask(name, line) for line in lines)
            stage.type(name, "QUIT")
            stage.restart()
            stage.wait(7 * HOUR)
            return seen

        visit("Ada", "+scene/start Feud", "+scene/slow", ":glares.", "lounge", verb="create")
        visit("Bo", "+scene/join 1", "ring", verb="create")
        visit("Cy", "+scene/join 1", "lounge", verb="create")
        yield visit


def record(visit, name):
    return json.loads(visit(name, "+conflict/json 1"))


def test_a_duel(visit):
    visit("Ada", "+scene/in 1=+challenge Bo=Persuasion", "+throw 4")
    seen = visit("Bo", "+scenes/mine", "+conflict 1")
    assert "a throw in #1 (17h left)" in seen
    assert "4 fingers" not in seen
    assert "a throw in" not in visit("Bo", "+scene/in 1=+throw 2", "+scenes/mine")
    assert record(visit, "Ada")["state"] == "resolved"
    assert "Ada challenges Bo" in visit("Cy", "+scene/log 1")


def test_a_combat_round(visit):
    visit("Ada", "+scene/in 1=+attack Bo")
    visit("Cy", "+scene/in 1=+attack Bo")
    assert " in #1 (" in visit("Bo", "+scenes/mine", "+scene/in 1=+defend")
    result = record(visit, "Ada")
    assert result["state"] == "resolved"
    assert all(name in json.dumps(result["rolls"]) for name in ("Ada", "Bo", "Cy"))


def test_walking_about_is_not_fleeing_for_one_who_only_posed(visit):
    visit("Di", ":stumbles in.", verb="create")
    visit("Ada", "+scene/in 1=+challenge Di=Persuasion", "+throw 4")
    assert "a throw in #1" in visit("Di", "lounge", "+scenes/mine")
