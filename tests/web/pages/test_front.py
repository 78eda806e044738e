from playwright.sync_api import expect

from tests.support.browser import SCREEN, serious_findings, spills, tap


def test_a_deck_is_previewed_and_played_in_that_room_alone(pages, server):
    page = pages.open("/", SCREEN)
    page.get_by_text("3 Things", exact=True).click()
    page.get_by_text("Change the details").click()
    upload = page.get_by_label("Your own deck")
    upload.set_input_files({"name": "broken.json", "mimeType": "text/plain", "buffer": b'{"scenarios": [{'})
    expect(page.get_by_role("alert")).to_contain_text("broken.json")
    deck = b"scenario,thing\nThe tide is coming in.,spoon\n"
    upload.set_input_files({"name": "beach.csv", "mimeType": "text/csv", "buffer": deck})
    expect(page.locator(".preview")).to_contain_text("The tide is coming in.")
    assert not serious_findings(page)
    tap(page, "Open a room")
    page.wait_for_url("**/screen/*")
    assert server.follow(page.url).view["options"]["deck"] == "beach"
    assert server.ask("GET", "/api/decks").json["decks"] == [server.open().view["options"]["deck"]]


def test_packs_are_ticked_and_a_guest_adds_a_card(pages, server):
    page = pages.open("/", SCREEN)
    page.get_by_text("3 Things", exact=True).click()
    page.get_by_text("Change the details").click()
    for name in ("Classic", "Family", "Wild"):
        page.get_by_role("checkbox", name=name, exact=True).uncheck()
    tap(page, "Open a room")
    page.wait_for_url("**/screen/*")
    table = server.follow(page.url)
    server.code = table.code
    phone = pages.join("Ana")
    phone.get_by_label("A disaster of your own").fill("The tide is coming in.")
    tap(phone, "Add card")
    expect(phone.get_by_text("1 secret card so far")).to_be_visible()
    assert table.view["options"]["deck"] == "work+holidays"


def test_a_code_leads_to_its_room(pages, server):
    server.open()
    page = pages.open("/")
    page.get_by_label("Got a room's code?").press_sequentially(f" {server.code}\n")
    expect(page.get_by_role("heading", name=f"Room {server.code}")).to_be_visible()


def test_a_screen_without_its_token_says_how_to_get_one(pages, server):
    server.open()
    expect(pages.open(f"/screen/{server.code}", SCREEN).get_by_role("alert")).to_contain_text("SCREEN")


def test_each_game_shows_its_own_options_and_the_rooms(pages):
    page = pages.open("/")
    labels, family = (
        page.locator(".form > .choice legend, .switch"),
        "Family night: clean words, and no drinking",
    )
    rooms = [family, "We pass all that is written before it is read out", "Minutes to play"]
    page.get_by_text("Change the details").click()
    page.get_by_text(family).click()
    switches = ["A die off the table costs 1", "A spill empties the glass"]
    expect(labels).to_have_text(["Dice", "Play for", "Races", *switches, *rooms])
    page.get_by_text("3 Things", exact=True).click()
    expect(labels).to_contain_text(["Things", "Judge", "Turns as judge, each", *rooms, "Packs of cards"])
    page.get_by_text("The host judges", exact=True).click()
    expect(labels).to_contain_text(["Things", "Judge", "Rounds", *rooms, "Packs of cards"])
    expect(page.locator(".form > .choice label:has([type=radio]:checked)")).to_have_text(
        ["Race for chips", "The host judges", "6", "Off", "No limit"]
    )
    expect(page.get_by_label(family)).to_be_checked()


def test_an_evening_is_one_tap_and_the_lobby_shows_it(pages, server):
    page = pages.open("/", SCREEN)
    expect(page.get_by_text("Minutes to play")).to_be_hidden()
    page.get_by_text("Quick party").click()
    assert not serious_findings(page)
    tap(page, "Open a room")
    chosen = page.get_by_label("How we play").get_by_role("listitem")
    expect(chosen).to_have_text(["Quick party", "15 minutes"])
    table = server.follow(page.url)
    table.moves("no time limit", "set dice real", "add Ana Bo Cy Di Eve Flo Gus")
    expect(chosen).to_have_text(["Classic", "No set end", "We have real dice"])
    assert not spills(page)
    tap(page, "Make it 30 minutes")
    expect(chosen).to_contain_text(["30 minutes"])
    assert not serious_findings(page)


def test_the_released_addresses_of_the_games_scripts_still_import(pages):
    exports = {
        "catalog": "about",
        "three-man": "Throw",
        "three-man-player": "ThreeManPlayer",
        "three-man-screen": "threeManScreen",
        "three-things": "Pitch",
        "three-things-player": "ThreeThingsPlayer",
        "three-things-screen": "threeThingsScreen",
    }
    page = pages.open("/")
    for file, name in exports.items():
        assert name in page.evaluate("path => import(path).then(Object.keys)", f"/static/games/{file}.js")


def test_a_refused_name_opens_no_second_room(pages):
    page, opened = pages.open("/"), []
    page.on("request", lambda request: request.url.endswith("/api/rooms") and opened.append(request))
    for choice in ("3 Things", "Solo", "Change the details", "Everybody votes"):  # This host has no judge.
        page.get_by_text(choice, exact=choice != "Change the details").click()
    page.get_by_label("Your name").press_sequentially("Go\n")
    expect(page.get_by_role("alert")).not_to_be_empty()
    page.get_by_label("Your name").press_sequentially("rdon\n")
    page.wait_for_url("**/join/*")
    assert len(opened) == 1
