from playwright.sync_api import expect

from tests.support.browser import button, serious_findings, tap

NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock"


def asks_for(pages, name):
    page = pages.open(f"/join/{pages.server.code}")
    page.get_by_label("Your name").fill(name)
    tap(page, "Join")
    tap(page, "That's me: ask for my seat")
    return page


def test_the_leader_turns_away_a_device_that_asks_for_her_seat(pages, server):
    server.open()
    ana, bo = pages.join("Ana"), pages.join("Bo")
    other = asks_for(pages, "Ana")
    expect(other.get_by_text("silent for a minute")).to_be_visible()
    tap(bo, "It's really them")
    expect(bo.get_by_text("may still be in use")).to_be_visible()
    assert serious_findings(ana) == []
    tap(ana, "Not me")
    expect(other.get_by_text("You weren't let in as Ana")).to_be_visible()
    expect(button(bo, "It's really them")).to_have_count(0)


def test_one_who_left_is_offered_the_seat_and_one_kicked_by_mistake_is_let_back_in(pages, server):
    table = server.open(dice="real")
    ana, cy = pages.join("Ana"), server.web("Cy")
    table.moves("add Bo", "go Cy", "3 5"), cy.moves("leave")
    phone = asks_for(pages, "Cy")
    tap(ana, "It's really them")
    expect(button(phone, "Menu")).to_be_visible()
    table.moves("kick Cy")
    expect(phone.get_by_text("You were removed")).to_be_visible()
    tap(ana, "Menu"), tap(ana, "Let back in")
    expect(button(phone, "Menu")).to_be_visible()
    assert table.column("sips")["Cy"] == 1


def test_the_big_screen_shuts_out_one_who_left(pages, server):
    table = server.open()
    server.web("Ana").moves("leave")
    screen = pages.screen()
    tap(screen, "Menu"), tap(screen, "Shut out"), tap(screen, "Sure? Tap again")
    expect(button(screen, "Let back in")).to_be_visible()
    assert table.view["gone"] == [{"name": "Ana", "kicked": True}]


def test_a_speaker_that_cannot_stay_awake_says_so(pages, server):
    server.open()
    screen, phone = pages.screen(script=NO_WAKE_LOCK), pages.seat(server.web("Ana"), script=NO_WAKE_LOCK)
    tap(screen, "Turn on the host's voice"), tap(phone, "Menu"), tap(phone, "Be the speaker")
    for page in (screen, phone):
        expect(page.get_by_text("Turn off auto-lock")).to_be_visible()


def test_the_front_page_names_what_a_deck_file_left_out(pages):
    front = pages.open("/")
    front.get_by_text("3 Things", exact=True).click()
    file = b"scenario,author\nA bear wants your tent.,Ana\nThe floor is lava.,Bo\n"
    front.get_by_label("Your own deck").set_input_files(
        {"name": "ours.csv", "mimeType": "text/csv", "buffer": file}
    )
    expect(front.get_by_role("status")).to_contain_text('"author", was skipped')
