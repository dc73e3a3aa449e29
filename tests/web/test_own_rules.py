"""The client in a game with its own rules, in Chromium."""

import pytest
from playwright.sync_api import expect

from throwdown_server.folder import GameFolder

pytestmark = pytest.mark.client


def test_a_bid_from_the_card(serve, visit, tmp_path):
    folder = GameFolder(tmp_path / "game")
    folder.make()
    folder.copy_starter_world("moves")
    server = serve("rules.beat_seconds=0.05")
    ada, bo = visit(server).create("Ada"), server.create("Bo")
    expect(ada.page.locator("#sheet .vitals")).to_contain_text("Blood")
    bo.ask("+challenge Ada=Hard, bid 2/I take the wheel", "in secret")
    expect(ada.card.locator(".side")).to_contain_text(["Hard", "Hard"])
    ada.button("Bid on Cool").click()
    ada.card.get_by_placeholder("Nerve, 0 to").fill("1")
    ada.button("Send it").click()
    expect(ada.card.locator(".side")).to_contain_text(["bid 2", "bid 1"])
    expect(ada.card.locator(".verdict")).to_contain_text("wins")
    expect(ada.card.locator(".hand")).to_have_count(0)
