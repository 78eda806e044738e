"""Twelve players, among them a texter and a caller, play before an audience from the front page to the recap."""

from collections import Counter

from playwright.sync_api import expect

from tests.games.three_things.voting import CROWD, plan_for
from tests.support.browser import SCREEN, serious_findings, spills, tap
from tests.support.party import eventually

THINGS = {"Bo": ("oar", "wig", "jam"), "Cy": ("sled", "drum", "lamp")}


def test_a_party_of_twelve_with_an_audience_a_texter_and_a_caller(pages, server):
    screen = pages.open("/", SCREEN)
    screen.get_by_text("3 Things", exact=True).click()
    screen.get_by_text("Big crowd").click()
    tap(screen, "Open a room")
    screen.wait_for_url("**/screen/*")
    table = server.table = server.follow(screen.url)
    server.code = table.code
    ana, bo, cy = server.web("Ana"), server.sms("Bo"), server.call("Cy")
    others = {name: server.web(name) for name in CROWD[3:12]}
    phone, fan, fans = (
        pages.seat(ana),
        pages.open(f"/join/{server.code}"),
        [server.watcher() for _ in range(5)],
    )
    tap(fan, "Just watch")
    expect(screen.locator(".audience")).to_contain_text("6 watching")
    expect(screen.get_by_label("How we play")).to_contain_text("Big crowd30 minutesEverybody votes")
    assert not spills(screen)
    table.moves("no time limit", "set rounds 1", "set things free", "set grab 600", "set turn 600")
    tap(phone, "Start")

    eventually(lambda: table.view["phase"] == "grab")
    plans = {}
    for name, guest in {"Ana": ana, "Bo": bo, "Cy": cy, **others}.items():
        things = THINGS.get(name, ("rope", "spoon", "kite"))
        plans[name] = f"{plan_for(things)} That takes {len(plans) + 20} steps."
        guest.says(", ".join(things))
        guest.says(plans[name])

    rations, heard = Counter(), []
    for heat in (1, 2, 3):
        expect(screen.locator(".ballot .pitch")).to_have_count(4)
        view = table.view
        assert view["heat"] == {"number": heat, "of": 3}
        writers = [next(n for n in plans if plans[n][-14:-1] in entry["plan"]) for entry in view["ballot"]]
        heard += writers
        choice = {name: 2 if name == writers[0] else 1 for name in plans}
        rations.update(writers[number - 1] for number in choice.values())
        rations[writers[3]] += 2
        tap(fan, fan.get_by_role("button", name=view["ballot"][3]["plan"][-15:]))
        for watcher, vote in zip(fans, "44412", strict=True):
            assert watcher.says(vote)["understood"] == "vote"
        expect(screen.locator(".audience")).to_contain_text("6 voted")
        if heat == 1:
            assert not any(serious_findings(page) or spills(page) for page in (screen, phone, fan))
        eventually(lambda plan=view["ballot"][0]["plan"]: plan[-14:-1] in " ".join(bo.inbox))
        tap(phone, phone.locator(".entry").nth(choice["Ana"] - 1))
        expect(phone.locator(".entry[aria-pressed=true]")).to_have_count(1)
        bo.says(f"number {choice['Bo']}")
        cy.waits()
        cy.presses(str(choice["Cy"]))
        for name, guest in others.items():
            guest.moves(str(choice[name]))
    assert sorted(heard) == sorted(plans)

    while (view := table.view)["phase"] != "over":  # The heats' winners are tied.
        if view["phase"] == "vote":
            fans[0].moves(view["survivors"][-1])
            favourite = view["survivors"][-1]
        table.moves("skip")
    assert +Counter(table.column("rations")) == rations and view["winners"] == [favourite]
    expect(screen.locator("main.in-over")).to_be_visible()
    assert len(table.ask("GET", "/recap").json["awards"]) == 12 and fans[0].ask("GET", "/recap").status == 403
    eventually(lambda: f"{favourite} wins" in " ".join(bo.inbox))
    assert f"{favourite} wins" in cy.waits() and pages.errors == []
