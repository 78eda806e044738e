"""The audience's page, and the crowd on the big screen."""

import pytest
from playwright.sync_api import expect

from tests.support import polled_game
from tests.support.browser import button, serious_findings, spills, tap


@pytest.fixture
def server(make_server):
    return make_server(command=polled_game.COMMAND)


def test_a_latecomer_watches_votes_and_then_takes_a_free_seat(pages, server):
    table = server.open("five", turn_seconds=600)
    table.moves("add Ana " + " ".join(f"Guest{letter}" for letter in "ABCDEFGHIJKLMNO"), "go Ana")
    screen, page = pages.screen(), pages.open(f"/join/{server.code}")
    expect(screen.get_by_text("Join the audience")).to_be_visible()
    expect(page.get_by_role("button").first).to_have_text("Just watch")
    tap(page, "Just watch")
    tap(page, page.get_by_role("button", name="Add two"))
    expect(page.get_by_role("status")).to_contain_text("Your vote is in: number 2.")
    tap(page, "Cheer")
    expect(screen.locator(".audience")).to_have_text("1 watching1 voted")
    expect(screen.locator(".heads.stirred i")).to_have_css("animation-name", "none")
    assert not serious_findings(page) and not spills(page)

    page.goto(server.url)
    page.get_by_role("link", name="In the audience").click()
    expect(page.get_by_role("button", name="Add two")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Take a seat")).to_have_count(0)
    table.moves("kick GuestO")
    tap(page, "Take a seat")
    page.get_by_label("Your name").fill("Zed")
    tap(page, "Join")
    expect(button(page, "Menu")).to_be_visible()
    assert (table.view["audience"], table.view["audience_voted"]) == (0, 0) and pages.errors == []

    tap(page, "Menu"), tap(page, "Join as somebody else"), tap(page, "Just watch")
    expect(page.locator("header b")).to_have_text("Zed")
    assert table.view["audience"] == 0


def test_a_watcher_reads_the_same_headline_as_the_players(pages, server):
    server.open("3things").moves("add Ana Bo Cy", "go Ana", "finish")
    page, changes = pages.seat(server.watcher()), {}
    page.route("**/rooms/*?after=-1*", lambda route: route.fulfill(json=route.fetch().json() | changes))
    for winners, solo, headline in [
        (["Ana"], {"cards": 0, "best": 0}, "0 cards survived"),
        (["Ana", "Bo", "Cy"], None, "Everybody wins!"),
        ([], None, "What a night!"),
    ]:
        changes.update(winners=winners, solo=solo)
        page.evaluate("dispatchEvent(new Event('online'))")  # It fetches the view again.
        expect(page.get_by_role("heading", level=1)).to_have_text(headline)
    page.unroute_all()
    tap(page, "Stop watching")
    expect(button(page, "Just watch")).to_be_visible()
    assert server.table.view["audience"] == 0
