"""Every answer in a conflict's record is a command that works, for that conflict, once."""

import pytest

from throwdown.testing.stage import PASSWORD
from web.staging import Table

DUEL = ["Ada> +challenge Bo=Blaster"]
TWO_ON_ONE = [*DUEL, "Cy> +challenge Bo=Blaster"]
TWO_CONFLICTS = [*DUEL, "Cy> +test Bo=odds"]
ROUND = ["Ada> +attack Bo", "Cy> +attack Bo"]


@pytest.fixture
def game(tmp_path):
    with Table(tmp_path) as table:
        for name in ("Ada", "Bo", "Cy"):
            table.enter(name)
        yield table


def records(game, name):
    return {each["id"]: each for package, each in game.data(name) if package == "Throwdown.Conflict"}


def offered(game, steps, name):
    for step in steps:
        game.type(*step.split("> "))
    found = records(game, name).values()
    return {(record["id"], each["label"]): each["command"] for record in found for each in record["answers"]}


@pytest.mark.parametrize(
    ("steps", "name", "number", "label"),
    [
        ([*DUEL, "Ada> +throw 1"], "Ada", 1, "Withdraw"),
        (DUEL, "Bo", 1, "Concede"),
        (TWO_ON_ONE, "Bo", 1, "Concede to Cy"),
        (TWO_ON_ONE, "Bo", 1, "3 against Cy"),
        ([*DUEL, "Cy> +challenge Bo=Melee"], "Bo", 1, "Defend with Melee against Cy"),
        (TWO_CONFLICTS, "Bo", 1, "3"),
        (TWO_CONFLICTS, "Bo", 2, "3"),
        (TWO_CONFLICTS, "Bo", 2, "Decline"),
        (ROUND, "Bo", 1, "Pass"),
        (ROUND, "Bo", 1, "Defend"),
        (ROUND, "Bo", 1, "Concede to Ada"),
        (["Ada> +ooc-agree Bo, Cy=We all go home"], "Cy", 1, "Agree"),
    ],
)
def test_a_button_changes_its_own_conflict_and_a_second_press_changes_none(game, steps, name, number, label):
    command = offered(game, steps, name)[number, label]
    game.type(name, command)
    assert records(game, name).keys() == {number}
    game.type(name, command)
    assert not records(game, name)


def test_an_answered_declaration_cannot_be_withdrawn(game):
    assert (1, "Withdraw") not in offered(game, [*DUEL, "Bo> +throw 1"], "Ada")


def test_the_record_gives_the_cause_of_each_score_that_gear_changed(game):
    offered(game, [*DUEL, "Ada> +throw 3", "Bo> +throw 3"], "Bo")
    for _ in range(8):
        game.wait(2)
    (pair,) = records(game, "Bo")[1]["pairs"]
    assert pair["causes"][0] == f"Laser Pistol: {pair['malfunctions'][0]}"
    assert len(pair["forfeits"]) == 2


def test_the_sheet_comes_in_sections_where_each_of_two_pistols_opens_itself(game):
    game.say("Ada", "Core.Supports.Set", ["Throwdown.Sheet 1"])
    game.open("Wizard")
    game.type("Wizard", f"connect Wizard {PASSWORD}")
    game.type("Wizard", "+gear/give Ada=Laser Pistol")
    gear = dict(game.data("Ada"))["Throwdown.Sheet"]["sections"][-1]
    commands = [row[0]["command"] for row in gear["rows"] if "Pistol" in row[0]["text"]]
    assert commands == ["+gear Laser Pistol", "+gear Laser Pistol 2"]


def test_a_turn_in_a_fight_offers_an_attack_on_each_of_the_other_side(game):
    answers = offered(game, ["Ada> +fight Ada vs Bo, Cy"], "Ada")
    assert (1, "Attack Bo") in answers
    game.type("Ada", answers[1, "Attack Cy"])
    assert [pair["defender"] for pair in records(game, "Ada")[1]["pairs"]] == ["Cy"]
