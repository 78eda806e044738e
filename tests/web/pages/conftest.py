import pytest

from tests.support.browser import Pages, chromium
from tests.support.party import Server


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for a whole file, since each test opens a room of its own."""
    running = Server(tmp_path_factory.mktemp("home"))
    yield running
    running.stop()


@pytest.fixture
def pages(browser, server):
    opened = Pages(browser, server, reduced_motion="reduce")
    yield opened
    opened.close()
