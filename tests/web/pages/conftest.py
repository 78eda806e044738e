import pytest

from tests.support.browser import Pages, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def pages(browser, server):
    opened = Pages(browser, server, reduced_motion="reduce")
    yield opened
    opened.close()
