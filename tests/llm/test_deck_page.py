import pytest
from playwright.sync_api import expect

from tests.support.browser import tap
from tests.support.fake_llm import SCENARIOS
from tests.support.party import eventually


@pytest.fixture
def server(make_server, llm):
    return make_server(**llm.settings)


def test_the_leader_asks_for_a_deck_and_reads_it_on_their_page(pages, server):
    table, page = server.open("3things"), pages.join("Ana")
    tap(page, "Menu")
    page.get_by_label("A theme for a new deck").fill("pirates")
    tap(page, "Write it")
    expect(page.get_by_text(SCENARIOS[-1])).to_be_visible()
    tap(page, "Close"), tap(page, "Read it"), tap(page, "OK, play it")
    eventually(lambda: table.view["options"]["deck"] == "about pirates")
