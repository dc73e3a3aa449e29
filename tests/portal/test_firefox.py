"""A short evening in stock Firefox, driven by Marionette. Playwright needs a build of its own."""

import shutil
import socket

import pytest

from live import PATIENCE
from web.browsing import PASSWORD

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
NO_FIREFOX = "Firefox is not installed. On Debian: apt-get install firefox-esr"
pytestmark = [pytest.mark.client, pytest.mark.skipif(not FIREFOX, reason=NO_FIREFOX)]


class Firefox:
    """Each step waits for its element, and looks again if the page has replaced it meanwhile."""

    def __init__(self, driver, marionette):
        self.driver, self.marionette = driver, marionette

    def _until(self, what, done):
        errors = self.driver.errors
        passing = (errors.NoSuchElementException, errors.StaleElementException)
        wait = self.driver.Wait(self.marionette, timeout=PATIENCE, ignored_exceptions=passing)
        return wait.until(lambda _: done(), message=what)

    def _use(self, xpath, action):
        def done():
            shown = [one for one in self.marionette.find_elements("xpath", xpath) if one.is_displayed()]
            if shown:
                action(shown[0])
            return shown

        self._until(xpath, done)

    def click(self, text):
        self._use(
            f"(//a|//button)[normalize-space()='{text}' or @aria-label='{text}']", lambda it: it.click()
        )

    def fill(self, label, text):
        named = f"//label[normalize-space()='{label}']"
        xpath = f"//*[@id={named}/@for or @aria-label='{label}']|{named}//input|{named}//textarea"
        self._use(xpath, lambda field: field.send_keys(text))

    def shows(self, selector, text):
        self._until(text, lambda: text in self.marionette.find_element("css selector", selector).text)


@pytest.fixture
def firefox(tmp_path):
    driver = pytest.importorskip("marionette_driver")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    marionette = driver.marionette.Marionette(
        port=port, app="fxdesktop", bin=FIREFOX, headless=True, gecko_log=str(tmp_path / "firefox.log")
    )
    try:
        marionette.start_session()
        yield Firefox(driver, marionette)
    finally:
        marionette.cleanup()


def test_a_scene_on_the_portal_and_a_line_in_the_client(server, firefox):
    bo, ada, site = server.create("Bo"), firefox, f"http://127.0.0.1:{server.ports['http']}"
    ada.marionette.navigate(site)
    ada.click("Make a character")
    ada.fill("Character name", "Ada")
    ada.fill("Choose a password", PASSWORD)
    ada.click("Create character")
    ada.click("Start one, or find one to join")
    ada.fill("Title", "Fog on the docks")
    ada.fill("Invite", "Bo")
    ada.click("Start the scene")
    ada.fill("Your pose, as Ada", "Ada shades the lantern.")
    ada.click("Post")
    ada.shows("#log", "Ada shades the lantern.")

    bo.ask("+scene/join 1", "Scene 1")
    bo.ask(":steps out of the fog.", "fog.")
    ada.shows("#log", "Bo steps out of the fog.")
    bo.ask("+challenge Ada=Melee/the lantern", "+throw")
    ada.click("Throw 3")
    ada.shows("#replies", "You hide 3 fingers")
    bo.send("+throw 1")
    ada.shows("#log", "stakes: the lantern")

    ada.marionette.navigate(f"{site}/play")
    ada.shows("body", "Obvious exits")
    ada.fill("Type a command", "page Bo=Well thrown." + ada.driver.keys.Keys.ENTER)
    bo.expect("Ada pages: Well thrown.")
