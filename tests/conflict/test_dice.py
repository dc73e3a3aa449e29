"""+roll with another ruleset's dice, from a form, and over a socket."""

import json
import re

import attrs

from throwdown.engine import PLAYERS_BY_NAME, Caller, invoke
from throwdown.expressions import parse
from throwdown.features.dice import DiceRules, OutcomeBand
from throwdown.features.published_rules import d6_rolls
from throwdown.testing import Stage

BANDS = (OutcomeBand("Miss", 0), OutcomeBand("Mixed", 16), OutcomeBand("Hit", 19))


class Moves(DiceRules):
    def dice(self, turn, who, typed):
        dice = super().dice(turn, who, typed if typed.has_dice else parse(f"2d6+{typed}"))
        return attrs.evolve(dice, bands=BANDS)

    def difficulties(self, turn, dice):
        return {"Tough": 20}


def test_a_ruleset_gives_stats_their_dice_difficulties_and_bands(tmp_path, monkeypatch):
    monkeypatch.setattr(d6_rolls, "D6Rules", Moves)
    with Stage(tmp_path) as stage:
        stage.join("Ada")
        stage.dice.script.extend([3, 4])
        assert "2d6+Physique 9 [3 4] 16 (Mixed) against Tough (20): fail" in stage.ask(
            "Ada", "+roll phys vs tou"
        )
        assert stage.ask("Ada", "+odds Physique").split()[-6:] == [
            "Miss",
            "41.7%",
            "Mixed",
            "41.7%",
            "Hit",
            "16.7%",
        ]


def test_a_form_gives_each_part_separately(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Ada")
        caller = Caller(stage.turn().where(PLAYERS_BY_NAME, "ada")[0].id)
        fields = {"what": "7d10>=8", "difficulty": "2", "reason": "a=b vs #3"}
        stage.host.game.call(
            stage.now, caller, lambda turn: invoke(turn, turn.commands.by_name["+roll"], fields)
        )
        record = json.loads(stage.ask("Ada", "+conflict/json").splitlines()[-1])
        (roll,) = record["rolls"]
        assert (record["difficulty"], record["reason"], len(roll["dice"])) == (2, "a=b vs #3", 7)
        assert roll["total"] == sum(face >= 8 for face in roll["dice"])


def test_dice_over_a_socket(server):
    ada = server.create("Ada")
    first, second, total = re.search(r"\[(\d) (\d)\] (\d+)", ada.ask("+roll 2d6+3", "You roll")).groups()
    assert int(first) + int(second) + 3 == int(total)
    ada.ask("+odds 2d6+3=10", "58.3%")
