from playwright.sync_api import expect

from tests.support.browser import button, serious_findings, spills
from tests.web.pages.evening import pitching


def test_any_player_opens_the_recap_and_deletes_it(pages):
    table, ana, bo, cy = pitching(pages.server)
    for guest in (bo, cy):
        guest.presses("plan", fields={guest.view["players"][1 + (guest is cy)]["things"][0]: "I float away"})
    ana.moves("3", "1")
    table.moves("finish")
    phone = pages.seat(cy)
    button(phone, "Recap").click()
    link, delete_link = (phone.get_by_role("link", name=name) for name in ("Open the recap", "Delete it"))
    page = pages.open(link.get_attribute("href"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Bo wins!")
    expect(page.locator("blockquote").first).to_contain_text("I float away")
    assert not serious_findings(page) and not serious_findings(phone) and not spills(page)
    button(phone, "Close").click()
    phone.get_by_label("Say anything").fill("recap")
    button(phone, "Send").click()
    page.goto(pages.server.url + delete_link.get_attribute("href"))
    button(page, "Delete it").click()
    expect(page.get_by_role("heading")).to_have_text("It's deleted")
    assert pages.errors == []
