import json
import random
import re

import pytest

from throwdown.engine import DAY
from throwdown.engine.timers import Timer
from throwdown.features.published_rules.model import LooseGear, rulebook
from throwdown.features.sheets import OwnSheet, put_sheet, sheet_of
from throwdown.rulesets.published.gear import tear

PLAYERS = ("Ada", "Bo")


def id_of(stage, name):
    return next(one.id for one in stage.turn().online() if one.name == name)


def record(stage, name):
    return json.loads(stage.ask(name, "+sheet/json"))


def tabs(stage, name):
    return {gear["name"]: gear["tabs_left"] for gear in record(stage, name)["gear"]}


def tear_tabs(stage, name, times=1):
    """As matched hands would, off their first piece of gear."""
    who = id_of(stage, name)

    def malfunction(turn):
        sheet = sheet_of(turn, who)
        put_sheet(turn, who, sheet.with_gear(0, tear(rulebook(turn), sheet.gear[0])[0]))

    for _ in range(times):
        assert stage.host.game.run(stage.now, None, malfunction)
    stage.type(name, "@@")


def test_the_unharmed_cost_no_record_and_no_timer(stage):
    assert not stage.turn().all(OwnSheet)
    stage.type("Wizard", "+sheet/set Ada/hp=1")
    stage.wait(2 * DAY)
    assert record(stage, "Ada")["hp"] == 9
    assert not [timer for timer in stage.turn().all(Timer) if timer.action == "recover"]


def test_rest_mends_a_tab_a_day_even_while_the_server_is_down(stage):
    tear_tabs(stage, "Ada", 3)
    assert "0 tabs left, broken" in stage.ask("Ada", "i")
    stage.now += 2.5 * DAY
    stage.restart()
    assert "Laser Pistol (Red, 2 tabs left)" in stage.ask("Ada", "i")
    stage.wait(0.5 * DAY)
    assert tabs(stage, "Ada")["Laser Pistol"] == 3


def test_a_tab_can_be_read_only_once_it_is_torn(stage):
    tear_tabs(stage, "Ada")
    asked = (
        "+gear pistol",
        "look pistol",
        "+sheet",
        "+sheet/json",
        "+gear/list",
        "drop pistol",
        "look pistol",
    )
    seen = "\n".join(stage.ask("Ada", line) for line in asked)
    first, *hidden = rulebook(stage.turn()).gear["Laser Pistol"].tabs
    assert seen.count(first.text) == 3
    assert not any(tab.text in seen for tab in hidden)


def test_practice_undoes_its_own_wear_and_no_more(stage):
    tear_tabs(stage, "Ada")
    stage.type("Ada", "practice")
    tear_tabs(stage, "Ada", 2)
    stage.type("Ada", "+gear/stow pistol")
    stage.type("Ada", "out")
    assert "Laser Pistol (Red, 2 tabs left, stowed)" in stage.ask("Ada", "i")


@pytest.mark.parametrize("practising", [False, True])
def test_chargen_carries_real_wear_over_to_the_new_gear(stage, practising):
    tear_tabs(stage, "Ada")
    if practising:
        stage.type("Ada", "practice")
        tear_tabs(stage, "Ada", 2)
    for line in ("+chargen Bouncer", "+chargen/done", "home"):
        stage.type("Ada", line)
    assert tabs(stage, "Ada") == {"Stun Baton": 2, "Flak Vest": 3}


def test_a_gm_repairs_gear(stage):
    tear_tabs(stage, "Ada", 3)
    stage.type("Wizard", "+gear/repair Ada=pistol")
    assert "Laser Pistol (Red, 3 tabs left)" in stage.ask("Ada", "i")


@pytest.mark.parametrize("seed", range(4))
def test_no_play_makes_gear_out_of_nothing(stage, seed):
    """Each player may end up with the three pieces that chargen allows, and no more."""
    chance = random.Random(seed)
    items = ("pistol", "vest", "baton", "laser pistol", "pistol 2", "medkit")
    lines = [
        *(f"{verb}{item}" for verb in ("give Ada=", "give Bo=", "drop ", "get ") for item in items),
        *(f"+chargen/{verb} {item}" for verb in ("add", "remove") for item in items),
        *("practice", "home", "home", "+reset", "+chargen Medic", "+chargen/new", "+chargen/done anyway"),
    ]
    for _ in range(400):
        stage.type(chance.choice(PLAYERS), chance.choice(lines))
        turn = stage.turn()
        carried = sum(len(sheet_of(turn, id_of(stage, name)).gear) for name in PLAYERS)
        assert carried + len(turn.all(LooseGear)) <= 3 * len(PLAYERS)


def test_every_archetype_fits_78_columns(stage):
    for archetype in rulebook(stage.turn()).archetypes:
        *sheet, _advice = stage.ask("Ada", f"+chargen {archetype}").splitlines()
        assert max(map(len, sheet)) <= 78


def test_a_screen_reader_gets_sentences(stage):
    stage.type("Ada", "@screenreader on")
    sheet = stage.ask("Ada", "+sheet")
    assert "Health: 9 of 9, Good Health" in sheet
    assert "Attribute: Coordination, Dice: 3D+2, Skill: Blaster, Dice: 5D, Rank: primary +3." in sheet
    assert not re.search(r"[=#]|  ", sheet)


def test_a_newcomer_makes_a_character_over_telnet(server):
    ada = server.connect()
    ada.send("create Ada correct-horse")
    assert "Blaster    5D" in ada.ask("+sheet", "+chargen.")
    ada.ask("+chargen listener", "+chargen/done")
    ada.ask("+chargen/done", "Your character is made.")
    assert json.loads(ada.ask("+sheet/json", "{"))["skills"]["Telepathy"] == {"dice": "6D", "rank": "primary"}
