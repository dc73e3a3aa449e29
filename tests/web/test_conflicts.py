"""Conflicts played by their buttons, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from web.browsing import PHONE

pytestmark = pytest.mark.client

STARING = """
from throwdown.engine import Nearby, command, playing
from throwdown.features.conflict import Move, System, conflict_for, declare

class Staring(System):
    name = "staring"

    def resolve(self, reveal):
        reveal.show_hands()
        for move in reveal.conflict.live:
            hands = reveal.hands(move)
            reveal.decide(move, move.actor if hands.first > hands.second else move.target)

@command("+stare <who>", needs=(playing,))
def stare(turn, who: Nearby):
    "Stare someone down."
    declare(turn, conflict_for(turn, Staring(), [who]), Move(turn.me.id, who.id))

def install(registry):
    registry.offer(System, Staring())
    registry.commands("Staring", stare)
"""


@pytest.fixture
def server(serve):
    return serve("rules.beat_seconds=0.05")


def hands(visitor):
    return visitor.card.locator(".side .hand").evaluate_all(
        "hands => hands.map(hand => hand.dataset.fingers)"
    )


def finished(visitor):
    expect(visitor.card).not_to_have_class(re.compile("waiting|revealing"))
    return visitor.card


def test_a_duel_against_a_telnet_player(server, visit):
    ada, bo = visit(server).create("Ada"), server.create("Bo")
    bo.ask("+challenge Ada=Blaster/I draw first", "+throw 0-5")
    bo.send("+throw 2")
    expect(ada.sees("Bo is ready").card.locator(".total")).to_have_text(["+5", "+5"])
    expect(ada.card.locator(".fingers button")).to_have_text(list("012345"))
    assert hands(ada) == ["0", "0"]
    ada.button("Throw 4").click()
    bo.expect("Bo shows 2. Ada shows 4.")
    expect(finished(ada).locator(".verdict")).to_have_text("Ada wins")
    expect(ada.card.locator(".total")).to_have_text(["7", "9"])
    expect(ada.card.locator(".answers")).to_have_count(0)
    assert hands(ada) == ["2", "4"]


def test_an_opponents_move_takes_neither_a_click_nor_the_focus(server, visit):
    ada, bo = visit(server).create("Ada"), server.create("Bo")
    bo.send("+challenge Ada=Blaster")
    ada.button("Throw 4").hover()
    ada.page.mouse.down()
    bo.send("+throw 2")
    expect(ada.card.locator(".fighter.first")).to_contain_text("ready")
    expect(ada.button("Throw 4")).to_be_focused()
    ada.page.mouse.up()
    bo.expect("Ada shows 4.")


def test_two_browsers_fight_and_the_picture_matches_the_record(server, visit):
    ada, bo = visit(server).create("Ada"), visit(server, color_scheme="dark", **PHONE).create("Bo")
    wizard = server.wizard()
    wizard.ask("+sheet/set Ada/Blaster=12D", "12D")  # no roll of it can miss one who stands
    ada.type("+attack Bo")
    bo.button("Attack Ada").tap()
    expect(bo.card.locator(".blow")).to_have_count(2)
    bo.button("Pass").tap()
    ada.button("Defend").click()
    finished(ada)
    record = json.loads(wizard.ask("+conflict/json 1", '"state"').splitlines()[-1])
    health = json.loads(wizard.ask("+sheet/json Bo", '"hp"').splitlines()[-1])["hp"]
    for visitor in (ada, bo):
        drawn = finished(visitor).locator(".die").evaluate_all("dice => dice.map(die => +die.dataset.face)")
        assert sorted(drawn) == sorted(face for roll in record["rolls"] for face in roll["dice"])
        expect(visitor.card).to_contain_text("Ada hits")
        expect(visitor.card.locator(".fighter.second")).to_contain_text(f"{health}/9 HP")
        assert visitor.violations() == []


def test_an_undone_fight_says_so_and_gives_back_the_health(server, visit):
    ada, bo, wizard = visit(server).create("Ada"), server.create("Bo"), server.wizard()
    wizard.ask("+sheet/set Ada/Blaster=12D", "12D")
    ada.type("+attack Bo")
    bo.expect("attacks")
    bo.send("+pass")
    expect(finished(ada)).to_contain_text("Ada hits")
    record = json.loads(wizard.ask("+conflict/json 1", '"state"').splitlines()[-1])
    assert record["health"].keys() == {"Ada", "Bo"}
    wizard.send("+gm/undo 1")
    expect(ada.card).to_contain_text("Undone by a GM")
    expect(ada.card.locator(".clash .verdict")).to_have_css("text-decoration-line", "line-through")
    expect(ada.card.locator(".fighter")).to_contain_text(["9/9 HP", "9/9 HP"])


def test_a_card_that_was_put_away_comes_back_only_for_your_move(server, visit):
    ada, bo, cy = visit(server).create("Ada"), server.create("Bo"), server.create("Cy")
    bo.send("+challenge Cy=Blaster")
    ada.button("Put away challenge #1").click()
    expect(ada.editor).to_be_focused()
    cy.ask("+throw 1", "You hide")
    cy.send(":waits.")
    expect(ada.sees("Cy waits.").card).to_have_count(0)
    server.create("Di").send("+challenge Ada=Blaster")
    expect(ada.card).to_contain_text("Your move")


def test_tests_rolls_and_proposals(server, visit):
    ada, bo = visit(server).create("Ada"), server.create("Bo")
    bo.send("+test Ada=odds/Is it locked?", "+throw 1")
    ada.sees("Bo is ready").button("Throw 2").click()
    expect(ada.card.locator(".verdict")).to_have_text("3 is odd · Bo wins")
    bo.send("+roll 3D=3")
    expect(ada.card.locator(".verdict")).to_have_text("Success, against 3")
    expect(ada.card.locator(".die")).to_have_count(3)
    for answer, verdict in [("Decline", "Declined"), ("Agree", "Agreed")]:
        bo.send("+ooc-agree Ada=We both walk away")
        ada.button(answer).click()
        expect(ada.card.locator(".verdict")).to_have_text(verdict)


def test_each_of_several_throws_has_its_own_buttons_and_a_reload_brings_them_back(server, visit):
    ada, bo, cy = visit(server).create("Ada"), server.create("Bo"), server.create("Cy")
    for foe in (bo, cy):
        foe.ask("+challenge Ada=Blaster", "+throw 0-5")
    ada.button("Throw 4 against Cy").click()
    ada.sees("You hide 4").page.reload()
    ada.button("Throw 5").click()
    for foe in (bo, cy):
        foe.send("+throw 0")
    finished(ada)
    assert hands(ada) == ["0", "5", "0", "4"]


def test_a_brawl_shows_an_onlooker_one_bout_and_a_fighter_their_own(server, visit):
    ada, _ = visit(server).create("Ada"), server.create("Bo")
    for name in ("Cy", "Di"):
        server.create(name).ask("+attack Bo", "attacks Bo")
    expect(ada.card).to_contain_text("And 1 more")
    expect(ada.card.locator("h3")).to_have_text(["Cy", "Bo"])
    ada.type("+attack Di")
    expect(ada.card.locator("h3")).to_have_text(["Ada", "Di"])


def test_a_plugins_own_system_is_drawn_and_answered(make_server, visit):
    server = make_server("rules.beat_seconds=0.05")
    (server.folder / "plugins").mkdir(parents=True)
    (server.folder / "plugins" / "staring.py").write_text(STARING)
    ada, bo = visit(server.start()).create("Ada"), server.create("Bo")
    bo.send("+stare Ada", "+throw 1")
    expect(ada.sees("Bo is ready").card.get_by_role("heading")).to_have_text(["staring #1", "Bo", "Ada"])
    ada.button("Throw 3").click()
    expect(finished(ada).locator(".verdict")).to_have_text("Ada wins")
    assert hands(ada) == ["1", "3"]


LONG = "The hatch gives way, and everything that we have carried so far is lost to the dark. " * 5


def test_two_conflicts_on_a_small_phone(server, visit):
    ada, bo, cy = visit(server, **PHONE).create("Ada"), server.create("Bo"), server.create("Cy")
    ada.editor.fill("A draft.")
    bo.ask(f"+challenge Ada=Melee/{LONG}", "+throw 0-5")
    cy.ask(f"+test Ada=odds/{LONG}", "+throw 0-5")
    choosers = ada.page.locator("#conflict-choosers button")
    expect(choosers).to_have_count(2)
    for part in ada.card.locator(".total, .answers button").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert ada.violations() == []
    ada.editor.press("Shift+Tab")
    ada.page.keyboard.press("Enter")
    ada.button("Concede").dblclick()
    ada.button("Back").tap()
    ada.button("Defend with Melee").tap()
    bo.expect("Ada now meets Bo")
    ada.button("Throw 4").dblclick()
    expect(ada.card).to_have_attribute("aria-label", "test #2")
    bo.ask("+throw 0", "Ada shows 4")
    expect(ada.card).to_have_attribute("aria-label", "challenge #1")
    expect(finished(ada).locator(".verdict")).to_be_in_viewport()
    expect(choosers.last).to_contain_text("Your move")
    expect(ada.editor).to_have_value("A draft.")


def test_a_proposal_is_shown_whole_before_its_buttons_and_making_one_keeps_the_draft(server, visit):
    ada, bo, _ = visit(server, **PHONE).create("Ada"), server.create("Bo"), server.create("Cy")
    bo.send(f"+ooc-agree Cy, Ada={LONG}The end.")
    expect(ada.card.locator(".stakes")).to_have_text(f"{LONG}The end.")
    text, agree = ada.card.locator(".stakes").bounding_box(), ada.button("Agree").bounding_box()
    assert text["y"] + text["height"] <= agree["y"]
    ada.button("Decline").tap()
    finished(ada)
    ada.type("+challenge Bo=Blaster").editor.fill("A draft.")
    ada.button("Propose an outcome").tap()
    ada.page.keyboard.type("We both walk away\n")
    bo.expect("We both walk away")
    expect(ada.editor).to_have_value("A draft.")


def test_the_sums_add_up_with_their_causes_and_a_fight_shows_its_sides(server, visit):
    page = visit(server).page
    pair = {"aggressor": "Ada", "defender": "Bo", "totals": [6, 4], "throws": [3, 3], "winner": "Bo"}
    pair |= {"adjusted": [6, 7], "causes": ["Laser Pistol: It jams.", ""], "forfeits": [False, False]}
    record = {
        "kind": "challenge",
        "pairs": [pair],
        "rolls": [],
        "notes": [],
        "sides": [["Ada", "Cy"], ["Bo"]],
    }
    page.evaluate(
        "async record => document.body.append(...(await import('/static/card.js'))"
        ".picture(record, null, 'Cy').flat().filter(Boolean))",
        record,
    )
    expect(page.locator(".working").first).to_have_text("+6 and 3 fingers\u22123 Laser Pistol: It jams.")
    expect(page.locator(".sides li")).to_have_text(["Ada, you", "Bo"])
