"""The web client on a bad link, in Chromium. tests/gateway/test_numbered.py tries the protocol at length."""

import random

import pytest
from playwright.sync_api import expect

from web.proxy import BadLink

pytestmark = pytest.mark.client


@pytest.fixture
def link(server):
    made = BadLink(server.ports["http"])
    yield made
    made.close()


def test_stalls_cuts_delays_reloads_and_a_restart_lose_and_double_nothing(server, link, visit):
    ada, bo, dice = visit(link).create("Ada"), server.create("Bo"), random.Random(1)
    troubles = [{"up"}, {"down"}, {"up", "down"}, "reload", "restart", "slow", {"down"}]
    heard = ""
    for number, trouble in enumerate(troubles):
        link.stalled = trouble if isinstance(trouble, set) else {"down"} if trouble == "reload" else set()
        link.delay = 0.15 if trouble == "slow" else dice.choice([0, 0.01])
        if trouble == "restart":
            server.wizard().send("@restart")
        ada.write(f"mine {number}")
        bo.send(f":poses {number}.", f"+pub chat {number}", f"p Ada=page {number}")
        heard += bo.expect(f"page {number}")
        if link.stalled:
            expect(ada.page.locator("#sending")).to_contain_text(f"mine {number}")
        link.cut()
        if trouble == "reload":
            ada.page.reload()
        ada.sees(f"poses {number}.").sees(f"mine {number}")
    link.delay = 0
    ada.write("the end")
    heard += bo.expect("the end")
    numbers = range(len(troubles))
    assert [heard.count(f"mine {n}") for n in numbers] == [1] * len(troubles)
    assert "connected" not in heard.replace("Wizard has connected", "")
    expect(ada.tab("Public")).to_contain_text(f"{len(troubles)} unread")
    ada.page.reload()
    expect(ada.transcript.locator(".pose", has_text="mine")).to_contain_text([f"mine {n}" for n in numbers])
    expect(ada.transcript.locator(".pose")).to_have_count(2 * len(troubles) + 1)
    ada.tab("Bo").click()
    expect(ada.transcript.locator(".line")).to_have_text([f"Bo pages: page {n}" for n in numbers])
    expect(ada.page.locator("#room")).to_contain_text("Bo")


def test_when_the_connection_is_gone_it_catches_up_and_gives_back_what_is_in_doubt(
    serve, server, link, visit
):
    ada, bo = visit(link).create("Ada"), server.create("Bo")
    ada.type("+scene/start").write("Here I am.").sees("Here I am.")
    bo.send("p Ada=seen page", "+pub seen chat", ":was seen.")
    ada.sees("was seen.")
    link.stalled = {"up", "down"}
    ada.write("Did this arrive?")
    bo.send("p Ada=missed page", "+pub missed chat", ":was missed.")
    bo.expect("was missed.")
    server.kill()
    link.port = serve().ports["http"]
    link.cut()
    expect(ada.editor).to_have_value("Did this arrive?")
    expect(ada.page.locator("#draft-note")).to_contain_text("may or may not have arrived")
    ada.sees("was missed.").page.reload()
    for tab, words in [("Scene", "was {}."), ("Bo", "{} page"), ("Public", "{} chat")]:
        ada.tab(tab).click()
        text = ada.sees(words.format("missed")).transcript.inner_text()
        assert (text.count(words.format("seen")), text.count(words.format("missed"))) == (1, 1)


def test_one_booted_while_away_is_told_why_and_a_logout_with_no_link_holds(server, link, visit):
    ada, wizard = visit(link).create("Ada"), server.wizard()
    link.cut(stay_down=True)
    expect(ada.page.get_by_role("status")).to_have_text("Reconnecting…")
    wizard.ask("@boot Ada=Go to bed", "Ada")
    link.cut()
    expect(ada.page.get_by_role("alert")).to_contain_text("Go to bed")
    ada.button("Play as Ada").click()
    ada.sees("Obvious exits")
    wizard.expect("Ada has connected")
    link.cut(stay_down=True)
    ada.button("Log out").click()
    expect(ada.page.get_by_role("alert")).to_contain_text("Logging out")
    ada.page.goto("about:blank")
    link.cut()
    ada.page.goto(ada.site + "/play", wait_until="commit")
    expect(ada.page.get_by_role("link", name="Log in", exact=True)).to_be_visible()
    wizard.expect("Ada has disconnected")
