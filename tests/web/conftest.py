import pytest
from playwright.sync_api import expect

from live import PATIENCE
from web.browsing import CHROMIUM, NO_CHROMIUM, Visitor, browser


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip(NO_CHROMIUM)
    expect.set_options(timeout=PATIENCE * 1000)
    with browser() as launched:
        yield launched


@pytest.fixture
def visit(chromium):
    """`visit(server)` opens the client in its own browser, which must raise no error and break no policy."""
    visitors = []

    def open_browser(server, path="/play", **options):
        visitors.append(Visitor(chromium.new_context(**options), server, path))
        return visitors[-1]

    yield open_browser
    for visitor in visitors:
        visitor.page.context.close()
    assert not [error for visitor in visitors for error in visitor.errors]
