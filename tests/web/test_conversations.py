"""The web client's tabs and editor, in Chromium."""

import pytest
from playwright.sync_api import expect

from web.browsing import PASSWORD

pytestmark = pytest.mark.client


def test_pages_and_channels_wait_unread_apart_from_the_scene(server, visit):
    ada, bo = visit(server).create("Ada"), server.create("Bo")
    bo.send("p Ada=psst", "+pub one", "+pub two", ":whistles.")
    ada.sees("Bo whistles.")
    expect(ada.transcript).not_to_contain_text("psst")
    expect(ada.tab("Public")).to_contain_text("2 unread")
    expect(ada.page).to_have_title("(3) Throwdown")
    for name, heard, reply in [
        ("Pages", "psst", "Ada pages: yes"),
        ("Public", "two", '<Public> Ada says, "yes"'),
    ]:
        ada.tab(name).click()
        ada.sees(heard).editor.press_sequentially("yes\n")
        bo.expect(reply)
    expect(ada.page).to_have_title("Throwdown")


def test_a_newcomer_can_be_the_first_to_speak_on_a_channel(server, visit):
    ada, bo = visit(server).create("Ada"), server.create("Bo")
    ada.tab("Newbie").click()
    ada.editor.press_sequentially("Hello?\n")
    bo.expect('<Newbie> Ada says, "Hello?"')
    ada.type("@channel/off Public")
    expect(ada.tab("Public")).to_have_count(0)


def test_the_pages_tab_answers_the_people_of_the_latest_page(server, visit):
    ada, bo, mary = visit(server).create("Ada"), server.create("Bo"), server.create('"Mary Ann"')
    for sender, line, prefix in [
        (bo, "p Ada=psst", 'page "Bo"='),
        (mary, "p Ada=:waves", 'page "Mary Ann"='),
        (bo, 'p Ada "Mary Ann"=both of you', 'page "Bo" "Mary Ann"='),
    ]:
        ada.tab("Scene").click()
        sender.send(line)
        ada.tab("Pages 1 unread").click()
        expect(ada.editor).to_have_value(prefix)
    ada.editor.press_sequentially("yes\n")
    mary.expect("Ada pages Bo and Mary Ann: yes")
    ada.type("p Bo=just you")
    expect(ada.editor).to_have_value('page "Bo"=')
    mary.send("p Ada=me again")
    expect(ada.sees("me again").editor).to_have_value('page "Bo"=')  # she may be about to type


def test_what_you_send_or_ask_for_shows_where_you_are_and_is_not_unread(server, visit):
    ada, _ = visit(server).create("Ada"), server.create("Bo")
    ada.type("p Bo=psst").sees("You paged Bo").type("+pub hello").sees("<Public> Ada")
    expect(ada.page).to_have_title("Throwdown")
    ada.tab("Newbie").click()
    ada.type("page/recall").sees("psst").type("@channel/recall Public").sees("hello")


def test_going_back_through_the_history_loses_no_draft(server, visit):
    ada = visit(server).create("Ada").type("think one").sees("one")
    ada.editor.fill(":has a draft")
    ada.editor.press("ArrowUp")
    ada.editor.press("Enter")
    expect(ada.editor).to_have_value(":has a draft")
    ada.editor.press("ArrowUp")
    ada.editor.press("x")
    ada.page.reload()
    expect(ada.editor).to_have_value("think onex")
    ada.editor.press("ArrowUp")
    expect(ada.editor).to_have_value(":has a draft")


def test_no_command_that_holds_a_password_is_stored(server, visit):
    ada = visit(server).create("Ada")
    for start in (
        "connect Ada ",
        "cr Bo ",
        "@password x=",
        "@newpassword Bo=",
        "+alts/delete Bo=",
        "+alt/del Bo=",
    ):
        ada.type(start + PASSWORD).editor.fill(start + PASSWORD)
        assert PASSWORD not in ada.page.evaluate("JSON.stringify([localStorage, sessionStorage])"), start


def test_the_live_region_reads_a_table_as_sentences(server, visit):
    ada = visit(server).create("Ada").type("+sheet")
    expect(ada.page.get_by_role("log")).to_contain_text("Attribute: Physique, Dice: 3D. Attribute: Presence")
