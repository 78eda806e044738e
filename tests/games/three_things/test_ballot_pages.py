from playwright.sync_api import expect

from tests.games.three_things.voting import plan_for
from tests.support.browser import (
    serious_findings,
    server_for_a_file,  # noqa: F401
    spills,
    tap,
    watch,
)
from tests.support.party import eventually
from tests.web.pages.evening import UNHURRIED


def test_a_round_by_page_by_keypad_and_at_the_big_screen(pages):
    server = pages.server
    table = server.open("3things", judge="room", twists=True, rounds=2, **UNHURRIED)
    ana, bo = server.web("Ana"), server.call("Bo")
    table.moves("add Cy", "go")
    screen, phone = pages.screen(), pages.seat(ana)

    tap(screen, "Cy picks")
    screen.locator("dialog .pool button").first.click()
    expect(screen.locator("dialog .hand button")).to_have_count(1)
    tap(screen, "Pick for me")
    screen.locator("dialog textarea").first.fill("Off to Zanzibar")
    screen.locator("dialog .plan button.big").click()
    phone.locator(".pool button").first.click()
    expect(phone.locator(".hand button")).to_have_count(1)
    expect(screen.locator(".seat .chip")).to_have_count(0)
    ana.moves("any")
    ana.moves(plan_for(ana.column("things")["Ana"]))
    bo.says("any")
    bo.says("I simply wait until it goes away. Done.")

    expect(screen.locator(".ballot .pitch")).to_have_count(3)
    assert "Off to Zanzibar" in [
        entry["plan"] for entry in table.view["ballot"]
    ]  # No label shows that a page sent it.
    own = ana.column("own_number")["Ana"]
    expect(phone.locator(".entry:disabled")).to_contain_text(f"{own}Yours")
    assert not (serious_findings(phone) or spills(phone) or spills(screen))
    phone.locator(".entry", has_text="Off to Zanzibar").click()
    expect(phone.locator(".entry[aria-pressed=true]")).to_contain_text("Off to Zanzibar")
    assert f"plan {own}" in bo.presses(str(own))
    best, gain = watch(screen, ".reveal .best"), watch(screen, ".reveal .best .gain")
    tap(screen, f"Cy votes for {own}")

    eventually(lambda: "Ana" in str(best()) and ["+2"] in gain())
    for page in (screen, phone):
        expect(page.locator(".twist")).to_contain_text("counts double")
