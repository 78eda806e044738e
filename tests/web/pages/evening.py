"""Parties for the tests of pages."""

import re

from tests.support.browser import SCREEN, serious_findings, spills, tap
from tests.support.party import eventually

# No timer runs out while a test looks at a page.
UNHURRIED = {"turn_seconds": 600, "grab_seconds": 600, "pitch_seconds": 600}


class Evening:
    """A big screen, phones' pages and a player by text in one room."""

    def __init__(self, pages, game, *choices, names=("Ana", "Bo")):
        server, self.screen = pages.server, pages.open("/", SCREEN)
        self.screen.get_by_text("Change the details").click()
        for choice in (game, *choices):
            self.screen.locator("label:not(.evening)", has_text=re.compile(choice)).first.click()
        assert not serious_findings(self.screen)
        tap(self.screen, "Open a room")
        self.screen.wait_for_url("**/screen/*")
        self.table = server.table = server.follow(self.screen.url)
        server.code = self.table.code
        self.table.moves(*(f"set {name} {value}" for name, value in UNHURRIED.items()))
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


def dice_game(server, **options):
    table = server.open("3man", **UNHURRIED | options)
    ana, bo = server.web("Ana"), server.web("Bo")
    table.moves("go Ana")
    return table, ana, bo


def grabbing(server, names=("Ana", "Bo", "Cy"), **options):
    """The first judges."""
    table = server.open("3things", **UNHURRIED | options)
    guests = [server.web(name) for name in names]
    table.moves("go Ana")
    past_a_blank(table)
    return table, *guests


def pitching(server, names=("Ana", "Bo", "Cy"), **options):
    table, *guests = grabbing(server, names, **options)
    for guest in guests[1:]:
        guest.moves("any")
    return table, *guests


def at_one_laptop(server, game, names="Ana, Bo, Cy", **options):
    table = server.open(game, **UNHURRIED | options)
    table.moves(f"add {names}", "go Ana")
    past_a_blank(table)
    return table


def past_a_blank(table):
    if (view := table.view)["phase"] == "scenario":
        table.presses("scenario", text="The moon has rolled into the garden.", **{"for": view["judge"]})


def to_a_blank(table):
    while table.view["phase"] != "scenario":
        table.moves("redraw")


def write_plan(page, *texts):
    for place, text in enumerate(texts):
        page.locator(".plan textarea").nth(place).fill(text)
