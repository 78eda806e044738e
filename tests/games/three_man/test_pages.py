import re

from playwright.sync_api import expect

from tests.support.browser import (
    button,
    serious_findings,
    server_for_a_file,  # noqa: F401
    tap,
)
from tests.support.party import eventually
from tests.web.pages.evening import Evening, dice_game


def throw(phone, first, second=None):
    phone.get_by_role("group", name="First die").wait_for()
    tap(phone, button(phone.get_by_role("group", name="First die"), str(first)))
    if second:
        tap(phone, button(phone.get_by_role("group", name="Second die"), str(second)))


def test_a_whole_game(pages):
    evening = Evening(pages, "3 Man", "We have real dice")
    screen, cy, (ana, bo) = evening.screen, evening.cy, evening.phones.values()
    evening.reaches("lobby")
    expect(screen.get_by_role("heading", name=evening.table.code)).to_be_visible()
    ana.get_by_label("Say anything").fill("go Ana")
    tap(ana, "Send")
    evening.reaches("roll")
    throw(bo, 3, 4)
    expect(screen.locator(".dealt")).to_contain_text("Ana drinks 1 for the 3")
    throw(bo, 1, 4)
    evening.reaches("race")
    tap(ana, "Cy")
    evening.reaches("roll")
    screen.keyboard.type("12")
    evening.reaches("hard_way")
    tap(screen, "Ana threw 2 and 6")
    evening.reaches("roll")
    throw(bo, 2, 2)
    evening.reaches("give")
    for name in ("Ana", "Cy", "Give one die each"):
        tap(bo, name)
    evening.reaches("challenge")
    throw(ana, 5)
    evening.waits_on("Cy")
    cy.says("2")
    throw(bo, 2, 4)
    evening.waits_on("Cy")
    cy.says("4 5")
    throw(ana, 3, 6)
    evening.reaches("crown")
    tap(ana, "Bo")
    assert evening.reaches("roll")["three_man"] == "Bo"
    for name in ("Menu", "Finish the game", "Sure? Tap again"):
        tap(screen, name)
    evening.reaches("over")
    assert evening.table.column("sips") == {"Ana": 10, "Bo": 0, "Cy": 7}
    expect(screen.get_by_role("heading", name="Bo got off lightest!")).to_be_visible()
    expect(bo.get_by_role("heading", name="You win!")).to_be_visible()
    eventually(lambda: "Ana 10" in cy.inbox[-1])
    assert pages.errors == []


def test_the_slowest_button_loses_a_race(pages, server):
    table, ana, bo = dice_game(server, dice="real", race="buttons")
    quick, slow = pages.seat(bo), pages.seat(ana)
    button(slow, "Menu").wait_for()
    bo.moves("1 4")
    button(slow, "Tap!").wait_for()
    button(quick, "Tap!").click()
    assert not serious_findings(slow)
    slow.wait_for_timeout(1000)
    button(slow, "Tap!").click()
    eventually(lambda: table.column("sips") == {"Ana": 1, "Bo": 0})
    expect(quick.locator(".times")).to_have_text(re.compile(r"Bo \d\.\d\d s, Ana \d+\.\d\d s"))


def test_a_rule_is_earned_and_broken_by_button(pages, server):
    table, ana, bo = dice_game(server, dice="real")
    table.moves("rule 2 4 make"), bo.moves("2 4")
    page = pages.seat(bo)
    page.get_by_label("Your own rule").fill("no <b>hats")
    page.reload()
    tap(page, "Make it law")
    expect(page.get_by_label("Standing rules")).to_have_text("1no <b>hats")
    tap(page, "Foul!"), tap(page, "Foul on Ana")
    eventually(lambda: table.column("sips")["Ana"] == 1)
    table.presses("sip", players=["Bo"], numbers=[2], **{"for": "Bo"})
    tap(page, "Undo the foul on Bo")
    eventually(lambda: table.column("sips") == {"Ana": 1, "Bo": 0})
    ana.presses("drop", words=["no <b>hats"])
    assert table.view["standing_rules"] == [] and pages.errors == []
