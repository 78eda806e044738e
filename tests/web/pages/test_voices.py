from playwright.sync_api import expect

from tests.support.browser import button, serious_findings, tap
from tests.support.party import eventually


def test_the_big_screen_plays_a_sample_and_picks_a_voice(pages, server):
    table, screen = server.open(), pages.screen()
    tap(screen, "Choose a voice"), tap(screen, "Hear John")
    expect(button(screen, "Stop John")).to_be_visible()
    assert serious_findings(screen) == []
    tap(screen, "✓ Your host")
    eventually(lambda: table.ask("GET", "/voices").json["picked"] == "system")


def test_a_player_mends_how_their_name_is_said_and_hears_it_where_there_is_no_speaker(pages, server):
    table, page = server.open(), pages.join("Siobhan")
    tap(page, "Menu")
    page.get_by_label("How the name sounds").fill("shiv-AWN")
    with page.expect_response("**/names/0.wav"):
        tap(page, "Say it so")
    assert table.column("said_as") == {"Siobhan": "shiv-AWN"}
    tap(page, "Reset")
    expect(button(page, "Hear it")).to_have_count(0)
