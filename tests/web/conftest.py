import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from live import PATIENCE
from web.browsing import Visitor

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not installed. On Debian: apt install chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(chromium):
    """`visit(server)` opens the client in a browser of its own, which must raise no error and break no policy."""
    visitors = []

    def open_browser(server, path="/play", **options):
        visitors.append(Visitor(chromium.new_context(**options), server, path))
        return visitors[-1]

    yield open_browser
    for visitor in visitors:
        visitor.page.context.close()
    assert not [error for visitor in visitors for error in visitor.errors]
