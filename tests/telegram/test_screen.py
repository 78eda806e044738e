"""The big screen of a host that has a bot."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_findings, spills, tap
from tests.support.fake_telegram import NAME, FakeTelegram
from tests.support.party import eventually


@pytest.fixture
def server(make_server):
    telegram = FakeTelegram()
    running = make_server(**telegram.settings)
    eventually(lambda: telegram.polls)
    yield running
    running.kill()
    telegram.stop()


def test_the_lobby_names_the_bot_and_its_qr_code_can_open_it(pages, server):
    table = server.open("3things")
    table.moves("add Ana Bo Cy Di")
    screen, invite = pages.screen(), table.view["invite"]
    qr = screen.locator("a.qr")
    expect(screen.locator(".welcome")).to_contain_text(f"@{NAME} on Telegram")
    own = qr.get_attribute("href"), qr.locator("img").get_attribute("src")
    tap(screen, "Telegram")
    expect(qr).to_have_attribute("href", f"https://t.me/{NAME}?start={server.code}_{invite}")
    assert qr.locator("img").get_attribute("src") != own[1]
    assert not spills(screen) and not serious_findings(screen)
    table.moves("go")
    expect(screen.locator(".invitation")).to_contain_text(f"@{NAME}")
    tap(screen, "Menu"), tap(screen, "Browser")
    expect(qr).to_have_attribute("href", own[0])
    assert "on Telegram" in server.log and pages.errors == []
