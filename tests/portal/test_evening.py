"""A slow player's evening on a phone, in a real browser, with no command typed."""

import pytest
from playwright.sync_api import expect

from live import PATIENCE
from web.browsing import CHROMIUM, NO_CHROMIUM, PASSWORD, Visitor, browser

pytestmark = pytest.mark.client
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
POSE = "Ada shades the lantern with her coat.\n\n“You came alone?” she asks, and does not wait."


@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
def test_a_slow_players_evening(server):
    expect.set_options(timeout=PATIENCE * 1000)
    bo = server.create("Bo")
    with browser() as chromium:
        ada = Visitor(chromium.new_context(**PHONE), server, "/")
        page, log = ada.page, ada.page.locator("#log")

        def fill(label, text):
            page.get_by_label(label, exact=True).locator("visible=true").first.fill(text)

        def check():
            assert ada.violations() == []
            assert page.evaluate("document.documentElement.scrollWidth") <= 360

        check()
        loaded = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"
        assert page.evaluate(loaded) < 75_000
        page.get_by_role("link", name="Make a character").click()
        fill("Character name", "Ada")
        fill("Choose a password", PASSWORD)
        ada.button("Create character").click()
        page.get_by_role("link", name="Start one").click()
        fill("Title", "Fog on the docks")
        fill("Invite", "Bo")
        check()
        ada.button("Start the scene").click()

        fill("Your pose, as Ada", POSE)
        page.reload()
        ada.button("Preview").first.click()
        expect(page.locator(".preview.line")).to_contain_text("You came alone?")
        ada.button("Post").click()
        expect(log).to_contain_text("You came alone?")
        expect(page.get_by_label("Your pose, as Ada")).to_have_value("")

        fill("Your pose, as Ada", "Ada reaches for teh")
        bo.ask("+scene/join 1", "Scene 1")
        bo.ask(":steps out of the fog.", "fog.")
        expect(log).to_contain_text("Bo steps out of the fog.")
        bo.ask("+challenge Ada=Melee/the lantern", "+throw")
        page.get_by_role("button", name="Throw 3").wait_for()
        check()
        page.get_by_role("button", name="Throw 3").click()
        expect(page.locator("#replies")).to_contain_text("You hide 3 fingers")
        bo.send("+throw 1")
        expect(log).to_contain_text("stakes: the lantern")
        expect(page.get_by_label("Your pose, as Ada")).to_have_value("Ada reaches for teh")
        ada.button("Post").click()
        page.get_by_text("Fix your last pose").click()
        fill("Change", "teh")
        fill("To", "the rope.")
        ada.button("Fix").click()
        bo.expect("the rope.")

        page.get_by_text("Run the scene").click()
        check()
        page.evaluate("window.confirm = () => true")
        ada.button("End the scene").click()
        ada.button("Agree to share it").click()
        bo.ask("+scene/share 1", "public")
        page.get_by_role("link", name="Logs", exact=True).click()
        fill("Words", "rope")
        ada.button("Search").click()
        page.get_by_role("link", name="Fog on the docks").click()
        expect(log).to_contain_text("Ada reaches for the rope.")
        page.emulate_media(color_scheme="dark")
        check()
        ada.go("/account")
        check()
        assert ada.errors == []
