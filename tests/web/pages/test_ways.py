"""Everything can be found and tapped, from a phone and from the one laptop, and there is always a way back."""

from playwright.sync_api import expect

from tests.support.browser import SCREEN, button, serious_findings, spills, tap
from tests.support.party import eventually
from tests.web.pages.evening import (
    UNHURRIED,
    at_one_laptop,
    dice_game,
    grabbing,
    past_a_blank,
    to_a_blank,
    write_plan,
)


def taps(page, *names):
    for name in names:
        tap(page, name)


def test_the_front_page_leads_back_to_a_screen_and_a_seat_and_lets_the_game_wait(pages, server):
    table = at_one_laptop(server, "3man")
    seat = server.open(), server.web("Di")
    page = pages.open(f"/screen/{table.code}#{table.token}", SCREEN)
    button(page, "Menu").wait_for()
    page.goto(f"{server.url}/join/{seat[1].code}#{seat[1].token}")
    button(page, "Menu").wait_for()
    asked, room = [], f"{server.url}/api/rooms/{table.code}"
    page.on("request", lambda request: request.url.startswith(room) and asked.append(request.url))
    page.goto(server.url)
    expect(page.get_by_role("link", name="Di's seat, 3 Man")).to_be_visible()
    assert not serious_findings(page)
    assert asked == [f"{room}/invitation"]  # To ask for the view would start its timers.
    page.get_by_role("link", name="The big screen, 3 Man").click()
    expect(page.get_by_role("button", name="Roll for")).to_be_visible()


def test_three_man_is_played_at_one_laptop_by_clicks_alone(pages, server):
    table, screen = at_one_laptop(server, "3man", dice="real", sloppy=True, spill=True), pages.screen()
    assert screen.locator("nav button, .stage > .row button").count() <= 7
    taps(screen, "Actions for Cy", "No drinks, only points", "Actions for Cy")
    expect(button(screen, "Drink again")).to_be_visible()
    assert not serious_findings(screen)
    taps(screen, "A die off the table", "Actions for Bo", "A spill", "Actions for Cy", "Restroom")
    eventually(lambda: table.view["three_man"] == "Cy")
    taps(
        screen,
        "Actions for Cy",
        "Back in the game",
        "Bo threw 2 and 2",
        "Ana",
        "Give both dice",
        "Ana threw 1 and 3",
    )
    taps(screen, "Bo threw 1 and 5", "Cy", "Bo threw 4 and 5", "Cy threw 3 and 6", "Ana")
    eventually(lambda: table.view["three_man"] == "Ana")
    assert (table.column("sips"), table.column("spills")["Bo"]) == ({"Ana": 4, "Bo": 0, "Cy": 3}, 1)
    taps(screen, "Menu", "Finish the game", "Sure? Tap again", "Undo the end of the game")
    screen.locator("main.in-roll").wait_for()
    assert pages.errors == []


def test_three_things_is_played_at_one_laptop_by_clicks_alone(pages, server):
    table = server.open("3things", things="free", **UNHURRIED)
    table.moves("add Ana Bo Cy", "go")
    screen = pages.screen()
    tap(screen, "Ana")
    eventually(lambda: table.view["judge"] == "Ana")
    to_a_blank(table)
    screen.get_by_label("Ana, invent a disaster").fill("The moon is loose.")
    tap(screen, "Read it out")
    screen.get_by_label("Who picks").select_option("Cy")
    screen.get_by_label("Make up a Thing").press_sequentially("wet sock\n")
    eventually(lambda: table.column("things")["Cy"] == ["wet sock"])
    taps(screen, "Pick for Cy", "Pick for Bo", "Bo types it")
    write_plan(screen, "digs", "hides", "squeaks")
    assert not serious_findings(screen)
    taps(
        screen, "Send my plan", "Cy will tell it aloud", "Actions for Cy", "Cheer Bo's plan", "With a remark"
    )
    screen.get_by_label("A remark").fill("No.")
    taps(screen, "Give 0 rations", "2 for Cy")
    eventually(lambda: table.view["round"] == 2)
    past_a_blank(table)
    assert [(award["count"], award["remark"]) for award in table.view["awards"]] == [(0, "No."), (2, "")]
    assert table.view["pitches"][0]["cheers"] == ["Cy"] and not spills(screen) and pages.errors == []


def test_a_phone_renames_calls_faults_and_makes_house_rules(pages, server):
    table, ana, _ = dice_game(server, sloppy=True, spill=True)
    page = pages.seat(ana)
    for fault in ("A die off the table: who?", "A spill: who?"):
        tap(page, "Menu")
        page.get_by_text(fault).click()
        tap(page, "Bo")
    eventually(lambda: table.column("spills")["Bo"] == table.column("sips")["Bo"] == 1)
    tap(page, "Menu")
    page.get_by_label("A new name").press_sequentially("Ana Banana\n")
    page.get_by_role("combobox", name="The roll", exact=True).select_option("1 and 1")
    page.get_by_label("What happens").select_option("The host says")
    page.get_by_label("The words").fill("everybody waves")
    tap(page, "Add this rule")
    expect(page.get_by_label("House rules")).to_have_text("1-1: everybody waves")
    assert table.view["leader"] == "Ana Banana" and not serious_findings(page)


def test_the_blank_cards_form_offers_another_card(pages, server):
    table = server.open("3things", **UNHURRIED)
    _, bo, _ = (server.web(name) for name in ("Ana", "Bo", "Cy"))
    table.moves("go Bo"), to_a_blank(table)
    turn = table.view["turn"]
    tap(pages.seat(bo), "Draw a card instead")
    eventually(lambda: table.view["turn"] > turn)


def test_an_open_room_takes_a_deck_and_timers(pages, server):
    table, ana, *_ = grabbing(server)
    page = pages.seat(ana)
    tap(page, "Menu")
    page.get_by_text("Timers").click()
    page.get_by_role("group", name="Seconds for a plan").get_by_label("300").click()
    deck = {"name": "beach.txt", "mimeType": "text/plain", "buffer": b"The tide is coming in.\n"}
    page.get_by_label("Your own deck").set_input_files(deck)
    expect(page.get_by_role("status")).to_contain_text("come from beach")
    assert (table.view["options"]["deck"], table.view["options"]["pitch_seconds"]) == ("beach", 300)
    page.get_by_role("combobox", name="Deck").select_option("built-in")
    eventually(lambda: table.view["options"]["deck"] == "built-in")


def test_a_locked_room_and_a_sober_player_are_marked(pages, server):
    table, _, bo = dice_game(server)
    table.moves("lock"), bo.moves("sober")
    expect(pages.seat(bo).locator("header")).to_contain_text("locked, no drinks for you")
    expect(pages.screen().locator("header")).to_contain_text("Locked")


def test_a_page_that_is_closed_as_soon_as_it_is_drawn_is_remembered(pages, server):
    server.open()
    at_first_sight = """new MutationObserver(() => {
      if (document.querySelector("footer")) window.kept ??= localStorage.getItem("places") ?? "";
    }).observe(document, { childList: true, subtree: true })"""
    for page in (pages.screen(script=at_first_sight), pages.seat(server.web("Di"), script=at_first_sight)):
        button(page, "Menu").wait_for()
        assert server.code in page.evaluate("kept")
