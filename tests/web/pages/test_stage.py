import re

from playwright.sync_api import expect

from scenarios import deck
from tests.support.browser import button, spills, tap, watch
from tests.support.party import ROOT, eventually
from tests.web.pages.evening import dice_game, grabbing, pitching

VOICE = "Turn on the host's voice"
# Lines cost nothing to fetch, and each plays until the test ends it. The page never tires of waiting for one.
BY_HAND = """
const wait = setTimeout;
window.setTimeout = (job, ms) => ms >= 6000 ? 0 : wait(job, ms);
const realFetch = fetch;
window.fetch = (url, how) => String(url).endsWith(".wav")
  ? Promise.resolve(new Response(window.fails ? "{}" : "", { status: window.fails ? 503 : 200 }))
  : realFetch(url, how);
Object.defineProperty(HTMLMediaElement.prototype, "src", { set() {} });
HTMLMediaElement.prototype.play = async function () { window.audio = this; };
window.goOnTo = async (words) => {
  while (!document.querySelector(".caption").textContent.includes(words)) {
    audio.onended();
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
};
"""
# Counts the notes, and gives the page a microphone.
NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
navigator.mediaDevices.getUserMedia = async () => new AudioContext().createMediaStreamDestination().stream;
"""


def small_screen(pages, script):
    """It looks the same at every size, and is quicker to paint."""
    server = pages.server
    return pages.open(f"/screen/{server.code}#{server.table.token}", {"width": 960, "height": 540}, script)


def goes_on_to(screen, view, shows, name=""):
    cue = next(cue for cue in reversed(view["cues"]) if (cue["shows"], cue["name"]) == (shows, name))
    text = next(line["text"] for line in view["lines"] if line["id"] == cue["line"])
    screen.evaluate("goOnTo", text)


def test_every_built_in_thing_has_a_picture():
    sprite = (ROOT / "host/games/three_things/static/things.svg").read_text(encoding="utf-8")
    drawn = set(re.findall(r'<symbol id="([^"]+)"', sprite))
    assert {thing.lower().replace(" ", "-") for thing in deck.built_in().things} - drawn == set()


def test_a_character_outlasts_a_new_name_a_new_seat_and_a_leaver(server):
    table = server.open("3man")
    table.moves("add Ana, Bo, Cy")
    before = table.column("character")
    table.moves("Ana: leave", "add Di")
    table.presses("name", text="Cyril", **{"for": "Cy"})
    table.presses("seats", players=["Di", "Cyril", "Bo"])
    assert table.column("character") == {"Di": 3, "Cyril": before["Cy"], "Bo": before["Bo"]}


def test_a_made_up_thing_gets_the_picture_that_it_names_or_an_emoji_or_none(pages, server):
    _, _, bo, _ = grabbing(server, things="free")
    for thing in ("dog's angry goats", "shark in a shop", "ennui"):
        bo.presses("grab", words=[thing])
    chips = pages.seat(bo).locator(".plan .chip")
    expect(chips.nth(0).locator("use")).to_have_attribute("href", "#thing-goat")
    expect(chips.nth(1).locator(".picture")).to_have_attribute("data-emoji", "🦈")
    expect(chips.nth(2).locator(".picture")).to_have_count(0)
    assert chips.nth(0).locator("use").evaluate("use => use.getBBox().width") > 0
    assert pages.errors == []


def test_a_plan_and_a_card_wait_for_their_lines_but_not_for_a_voice_that_fails(pages, server):
    table, ana, bo, cy = pitching(server)
    screen = small_screen(pages, BY_HAND)
    tap(screen, VOICE)
    cy.moves("I hide behind all of it until morning.\nDONE")
    bo.moves("aloud")
    ana.moves("2")
    expect(screen.locator(".pitch .unsaid")).to_contain_text("I hide behind all of it")
    goes_on_to(screen, table.view, "verdict", "Bo")
    expect(screen.locator(".verdict:not(.unsaid)")).to_contain_text("Bo gets 2")
    expect(screen.locator(".host.speaking")).to_be_visible()
    ana.moves("1")
    while table.view["phase"] == "scenario":
        table.moves("redraw")
    expect(screen.locator(".face-down")).to_have_text(table.view["scenario"])
    place = button(screen, "New card").bounding_box()
    goes_on_to(screen, table.view, "card")
    expect(screen.locator(".face-down")).to_have_count(0)
    assert button(screen, "New card").bounding_box() == place
    screen.evaluate("window.fails = true")
    table.moves("redraw")
    expect(screen.locator(".scenario > :not(.unsaid)")).to_have_text(
        table.view["scenario"] or "A blank card!"
    )


def test_the_finale_goes_from_last_to_first_and_keeps_the_winner_secret(pages, server):
    table, ana, bo = dice_game(server, dice="real")
    bo.moves("3 4")
    screen, phone = small_screen(pages, BY_HAND), pages.seat(ana)
    phone.emulate_media(reduced_motion="no-preference")
    phone.locator("main").wait_for()
    tap(screen, VOICE)
    unsaid = watch(phone, ".standings .unsaid")
    table.moves("finish")
    eventually(lambda: 1 in map(len, unsaid()))
    view = table.view
    first, last = view["finale"]["standings"]
    goes_on_to(screen, view, "place", last["name"])
    expect(screen.locator(".spotlight")).to_contain_text(last["title"])
    expect(screen.locator(".stage h1")).to_have_text("And the results…")
    assert screen.locator(".seat.won, .confetti, .steps .won:not(.vacant)").count() == 0
    place = button(screen, "Play again").bounding_box()
    goes_on_to(screen, view, "place", first["name"])
    expect(screen.locator(".seat.won")).to_contain_text(first["title"])
    expect(screen.locator(".epilogue.unsaid")).to_have_text(view["finale"]["epilogue"])
    goes_on_to(screen, view, "epilogue")
    expect(screen.locator(".epilogue.said")).to_be_visible()
    assert button(screen, "Play again").bounding_box() == place
    own = first if first["name"] == "Ana" else last
    expect(phone.locator(".own-award.said")).to_contain_text(own["why"])
    expect(phone.locator(".standings .said")).to_have_count(2)
    assert spills(screen) + pages.errors == []


def test_a_phone_does_not_give_the_winner_away_before_the_rooms_speaker(pages, server):
    table, ana, _ = dice_game(server)
    phone = pages.seat(ana)
    button(phone, "Menu").wait_for()
    unsaid = watch(phone, ".standings .unsaid")
    table.listens(), table.moves("finish")
    eventually(lambda: [len(texts) for texts in unsaid()][:3] == [0, 2, 1])


def test_music_has_a_remembered_switch_and_is_silent_while_the_screen_listens(pages, server):
    server.open("3man")
    screen = small_screen(pages, NOTES)
    screen.route("**/listening", lambda route: route.fulfill(json={"ready": True}))
    tap(screen, "Music")
    screen.wait_for_function("() => notes > 0")
    screen.reload()
    expect(button(screen, "Music")).to_have_attribute("aria-pressed", "true")
    tap(screen, "Listen")
    button(screen, "Listening").wait_for()
    screen.wait_for_timeout(200)
    played = screen.evaluate("notes")
    screen.wait_for_timeout(900)
    assert screen.evaluate("notes") == played
    tap(screen, "Listening")
    screen.wait_for_function("played => notes > played", arg=played)
    assert pages.errors == []
