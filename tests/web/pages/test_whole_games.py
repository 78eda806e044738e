"""Each game to its end: a big screen, phones' pages and a player by text in one room."""

import re

from playwright.sync_api import expect

from tests.support.browser import SCREEN, button, serious_findings, spills, tap
from tests.support.party import eventually

PLAN = "I scare it off"


class Evening:
    def __init__(self, pages, game, *choices, names=("Ana", "Bo")):
        server, self.screen = pages.server, pages.open("/", SCREEN)
        for choice in (game, *choices):
            self.screen.locator("label", has_text=re.compile(choice)).first.click()
        assert not serious_findings(self.screen)
        tap(self.screen, "Open a room")
        self.screen.wait_for_url("**/screen/*")
        self.table = server.table = server.follow(self.screen.url)
        server.code = self.table.code
        self.phones = {name: pages.join(name) for name in names}
        self.cy, self.audited = server.sms("Cy"), []

    def reaches(self, phase):
        eventually(lambda: self.table.view["phase"] == phase)
        self.screen.locator(f"main.in-{phase}").wait_for()
        if phase not in self.audited:
            self.audited.append(phase)
            for page in (self.screen, *self.phones.values()):
                assert not serious_findings(page), phase
                assert not spills(page), phase
        return self.table.view

    def waits_on(self, *names):
        eventually(lambda: self.table.view["waiting_on"] == list(names))


def throw(phone, first, second=None):
    phone.get_by_role("group", name="First die").wait_for()
    tap(phone, button(phone.get_by_role("group", name="First die"), str(first)))
    if second:
        tap(phone, button(phone.get_by_role("group", name="Second die"), str(second)))


def test_three_man(pages):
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
    for name in ("Room", "Finish the game", "Sure? Tap again"):
        tap(screen, name)
    evening.reaches("over")
    assert evening.table.column("sips") == {"Ana": 10, "Bo": 0, "Cy": 7}
    expect(screen.get_by_role("heading", name="Bo got off lightest!")).to_be_visible()
    expect(bo.get_by_role("heading", name="You win!")).to_be_visible()
    eventually(lambda: "Ana 10" in cy.inbox[-1])
    assert pages.errors == []


def grab(phone):
    for held in range(3):
        expect(phone.locator(".hand button")).to_have_count(held)
        phone.locator(".pool button[aria-disabled=false]").first.click()
    expect(phone.locator("textarea")).to_have_count(3)


def pitch(phone):
    expect(phone.locator("textarea")).to_have_count(3)
    for box in phone.locator("textarea").all():
        box.fill(PLAN)
    tap(phone, "Send my plan")
    expect(phone.locator("textarea")).to_have_count(0)


def rule(phone, name, count):
    expect(phone.locator("figcaption b")).to_have_text(name)
    for ruling in phone.locator(".rulings button").all()[:count]:
        ruling.click()
    tap(phone, f"Give {count} ration{'s' * (count != 1)}")


def test_three_things(pages):
    evening = Evening(pages, "3 Things", r"^\s*1\s*$")
    screen, cy, table, phones = evening.screen, evening.cy, evening.table, evening.phones
    tap(phones["Ana"], "Start")
    evening.reaches("first_judge")
    tap(phones["Ana"], "Me")
    for number, judge in enumerate(("Ana", "Bo", "Cy"), 1):
        eventually(lambda: table.view["round"] == number)  # noqa: B023
        if table.view["phase"] == "scenario":
            table.says(f"{judge}: The moon has rolled into the garden.")
        expect(screen.locator(".scenario")).to_have_text(evening.reaches("grab")["scenario"])
        pitchers = [phone for name, phone in phones.items() if name != judge]
        for phone in pitchers:
            grab(phone)
        cy.says("any")
        evening.reaches("pitch")
        for phone in pitchers:
            pitch(phone)
        if judge != "Cy":
            cy.says(". ".join(f"{thing}: {PLAN}" for thing in table.column("things")["Cy"]))
        for _ in range(2):
            name = evening.reaches("score")["pitcher"]
            expect(screen.locator(".pitch")).to_contain_text(PLAN)
            if judge == "Cy":
                if name == "Ana":
                    tap(phones["Bo"], "Cheer!")
                    expect(screen.locator(".cheers")).to_have_text("1 cheer")
                cy.says("2")
            else:
                rule(phones[judge], name, 1 if name == "Cy" else 3)
            eventually(lambda: (view := table.view)["pitcher"] != name or view["phase"] != "score")  # noqa: B023
    for _ in range(2):
        pitch(phones[evening.reaches("tiebreak")["pitcher"]])
    evening.reaches("vote")
    cy.says("Bo")
    assert evening.reaches("over")["winners"] == ["Bo"]
    assert table.column("rations") == {"Ana": 5, "Bo": 5, "Cy": 2}
    expect(screen.locator(".encore")).to_contain_text("Ana")
    assert pages.errors == []
