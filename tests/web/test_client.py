"""The web client in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from web.browsing import PASSWORD, PHONE

pytestmark = pytest.mark.client

ATTACK = "<img src=x onerror=alert(1)>\"'><script>alert(2)</script>"


def test_a_newcomer_gets_about_by_keyboard_alone(server, visit):
    bo, ada = server.create("Bo"), visit(server).create("Ada")
    keys = ada.page.keyboard
    expect(ada.editor).to_be_focused()
    keys.type(":waves.")
    keys.press("Shift+Enter")
    keys.type("Twice.\n")
    assert bo.expect("Twice.").endswith("Ada waves.\nTwice.\n")
    keys.press("Escape")
    keys.type("WHO\n")
    expect(ada.transcript.locator("table").last).to_contain_text("Bo")
    door = ada.page.locator("#room").get_by_role("button", name="Practice")
    door.focus()
    bo.send("Practice")
    expect(ada.page.get_by_role("log")).to_contain_text("Bo")
    expect(ada.page.locator("#room")).to_contain_text("Nobody else.")
    expect(door).to_be_focused()


def test_names_and_exits_are_buttons(server, visit):
    ada, bo = visit(server).create("Ada"), server.create("Bo")
    room = ada.page.locator("#room")
    bo.send("@desc me=Tall, for a clone.", ":waves.")
    ada.transcript.locator(".pose").get_by_role("button", name="Bo").click()
    ada.sees("Tall, for a clone.")
    expect(room).to_contain_text("Bo")
    room.get_by_role("button", name="Practice").click()
    expect(room).to_contain_text("Practice Room")
    expect(room.get_by_role("button", name="Bo", exact=True)).to_have_count(0)
    ada.transcript.get_by_role("button", name="Out", exact=True).click()
    expect(room).to_contain_text("Arrivals")


def test_a_name_that_looks_like_a_blank_is_still_one_click(server, visit):
    ada = visit(server).create("Ada")
    server.wizard().ask("@dig Vault=North <N>,Back...", "Vault")
    room = ada.page.locator("#room")
    room.get_by_role("button", name="North <N>").click()
    ada.transcript.get_by_role("button", name="Back...").click()
    expect(room).to_contain_text("Arrivals")


def test_a_reload_keeps_the_visit_the_scene_and_the_draft_but_no_password(server, visit):
    ada = visit(server).create("Ada")
    ada.type(":sits down.", f"connect Ada {PASSWORD}").sees("already playing")
    ada.editor.fill(":was halfway through")
    ada.page.reload()
    ada.sees("Ada sits down.")
    expect(ada.editor).to_have_value(":was halfway through")
    ada.editor.fill(f"@password {PASSWORD}=other")
    assert PASSWORD not in ada.page.evaluate(
        "JSON.stringify([localStorage, sessionStorage, document.cookie])"
    )
    expect(ada.button("Log out")).to_be_in_viewport()
    ada.button("Log out").click()
    expect(ada.page.get_by_role("link", name="Log in", exact=True)).to_be_visible()
    assert "sits down" not in ada.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_new_name_keeps_the_scene_and_the_draft_and_an_alt_gets_neither(server, visit):
    ada = visit(server).create("Ada").type("+alts/create Zed", ":sits down.").sees("Ada sits down.")
    ada.editor.fill(":was halfway through")
    server.wizard().send("p Zed=for later", "@name *Ada=Ida")
    expect(ada.page.locator("#sheet h2")).to_have_text("Ida")
    ada.page.reload()
    expect(ada.sees("Ada sits down.").editor).to_have_value(":was halfway through")
    ada.type("+alts/play Zed")
    expect(ada.page.locator("#sheet h2")).to_have_text("Zed")
    expect(ada.sees("Obvious exits").transcript).not_to_contain_text("sits down")
    ada.tab("Wizard 1 unread").click()
    ada.sees("for later")


def test_guests_and_invitations(serve, visit):
    server = serve("staff.registration=invitation", "staff.guests_when_closed=on")
    code = re.search(r"redeem (\w+)", server.wizard().ask("@invitation", "redeem"))[1]
    ada = visit(server)
    ada.button("Look around as a guest").click()
    ada.sees("Obvious exits").button("Log out").click()
    ada.create("Ada", code)


def test_markup_stays_text_on_every_page(serve, visit):
    server = serve(f"game.name={ATTACK}", f"game.tagline={ATTACK}")
    wizard, ada = server.wizard(), visit(server).create("D'Arcy")
    name = "<img src=x onerror>&lt"
    wizard.send(f"@desc here={ATTACK}", "@dig <b>Vault<b>", f"+scene/start {ATTACK}")
    wizard.send(f":{ATTACK} javascript:alert(3) http://a.example/{ATTACK}", f"+scene/summary {ATTACK}")
    wizard.send(f"+pub {ATTACK}", f"p D'Arcy={ATTACK}", f"@doing {name}", "@name here=<i>Hall<i>")
    wizard.ask("@open <u>Door<u>=here", "Door")
    wizard.ask(f"+challenge D'Arcy=Blaster/{ATTACK}", "challenges")
    ada.type("look", "WHO").sees(name)
    expect(ada.page.locator("#room")).to_contain_text("<i>Hall<i>")
    expect(ada.page.locator("#room")).to_contain_text("<u>Door<u>")
    expect(ada.card).to_contain_text(ATTACK)
    wizard.send("+withdraw", "+scene/end", "+scene/share 1")
    ada.sees("ends the scene").type("+scene/share 1", "think shared").sees("shared")
    for path in (None, "/", "/logs", "/logs/1", "/help"):
        assert path is None or ada.go(path).ok
        expect(ada.page.locator("main:visible, .masthead").first).to_contain_text(ATTACK)
        planted = "img, script:not([src^='/static/']), i, u, [onerror], [href^=javascript]"
        assert ada.page.locator(f"body :is({planted})").count() == 0


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", **PHONE}], ids=["desktop", "dark phone"])
def test_axe_finds_nothing(server, visit, options):
    ada, bo = visit(server, **options), server.create("Bo")
    assert ada.violations() == []
    ada.create("Ada").type(
        "+scene/start Tea", ":is %xrred %xggreen %xyyellow %xbblue %xxgrey %x<#ffff00>gold."
    )
    ada.type("WHO", "+sheet", "ooc brb", "xyzzy").sees("Huh?")
    bo.send("+pub hi", "+challenge Ada=Blaster/I draw first")
    expect(ada.card).to_contain_text("Your move")
    assert ada.violations() == []
    assert ada.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    bo.send("+withdraw")
    expect(ada.card).to_contain_text("Withdrawn")
    ada.type("+scene/end", "+scene/share").sees("ends the scene")
    bo.ask("+scene/share 1", "1")
    for path in ("/", "/logs", "/logs/1", "/help", "/help/newbie", "/nowhere"):
        assert ada.go(path).ok == (path != "/nowhere")
        assert ada.violations() == [], path


def test_in_a_long_transcript_only_the_latest_lines_are_laid_out(serve, visit):
    server = serve("limits.flood=off")
    ada, bo = visit(server).create("Ada"), server.create("Bo")
    bo.send(*(f":counts {number}." for number in range(1000)))
    bo.expect("counts 999.")
    lines = ada.page.locator(".pose")
    expect(lines).to_have_count(1000)
    expect(lines.last).to_be_in_viewport()
    laid_out = "lines => lines.filter(line => line.checkVisibility({contentVisibilityAuto: true})).length"
    assert lines.evaluate_all(laid_out) <= 300
    expect(lines.last).to_have_css("overflow-x", "visible")  # a box that can scroll costs every frame

    ada.editor.press("PageUp")
    expect(ada.button("↓ Latest")).to_be_visible()
    bo.send(":goes on.")
    expect(lines).to_have_count(1001)
    expect(lines.last).not_to_be_in_viewport()
    ada.button("↓ Latest").click()
    expect(lines.last).to_be_in_viewport()
