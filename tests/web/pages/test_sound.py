import pytest
from playwright.sync_api import expect

from tests.support.browser import button, tap
from tests.web.pages.evening import UNHURRIED

# Plays only on an element that a tap has unlocked, as iPhones do, and notes what each play found.
STRICT_BROWSER = """
window.plays = []; window.locks = 0; window.unlocked = new Set();
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  if (window.event?.type === "click" && !window.refuses) unlocked.add(this);
  const allowed = unlocked.has(this);
  plays.push({ allowed, caption: document.querySelector(".caption").textContent });
  return allowed ? play.call(this) : Promise.reject(new DOMException("", "NotAllowedError"));
};
navigator.wakeLock.request = async () => (locks++, { release() {} });
const realFetch = fetch;
let line = new AbortController();
window.fetch = (url, how) => realFetch(url, { ...how, signal: AbortSignal.any([how.signal, line.signal]) });
// A phone that is locked loses its connections.
window.setHidden = (hidden) => {
  line.abort();
  line = new AbortController();
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
};
"""
VOICE = "Turn on the host's voice"


@pytest.fixture
def game(server):
    table = server.open("3man", dice="real", **UNHURRIED)
    _, bo = server.web("Ana"), server.web("Bo")
    table.moves("go Ana")
    return table, bo


def speaks(page, line):
    page.wait_for_function("text => plays.some((play) => play.caption === text)", arg=line["text"])


def test_one_tap_serves_all_lines_and_a_new_roll_drops_the_stale_ones(pages, game):
    table, bo = game
    screen = pages.screen(script=STRICT_BROWSER)
    tap(screen, VOICE)
    bo.moves("4 5")
    first = table.view
    speaks(screen, first["lines"][-first["fresh_lines"]])
    table.moves("2 6")
    view = table.view
    speaks(screen, view["lines"][-view["fresh_lines"]])
    # One element can play only one line at a time.
    assert screen.evaluate("[unlocked.size, plays.every(play => play.allowed), locks]") == [1, True, 1]
    assert pages.errors == []


def test_a_browser_that_always_refuses_gets_one_prompt_and_captions_go_on(pages, game):
    table, bo = game
    screen = pages.screen(script=STRICT_BROWSER + "window.refuses = true")
    tap(screen, VOICE)
    button(screen, "Sound was refused: tap again").wait_for()
    attempts = screen.evaluate("plays.length")
    bo.moves("3 4")
    expect(screen.locator(".caption")).to_contain_text(table.view["lines"][-1]["text"])
    assert screen.evaluate("plays.length") == attempts <= 2


def test_a_phone_that_was_the_speaker_and_locked_catches_up_without_the_backlog(pages, game):
    table, bo = game
    phone = pages.seat(bo, script=STRICT_BROWSER)
    tap(phone, "Menu")
    tap(phone, "Be the speaker")
    phone.wait_for_function("() => plays.length > 1")
    phone.context.set_offline(True)
    phone.evaluate("setHidden(true)")
    bo.moves("3 4", "5 6", "3 6", "4 6", "3 5")
    fetched = []
    phone.on("request", lambda request: request.url.endswith(".wav") and fetched.append(request.url))
    phone.evaluate("setHidden(false)")
    phone.context.set_offline(False)
    view = table.view
    fresh = view["lines"][-view["fresh_lines"] :]
    speaks(phone, fresh[0])
    heard = {int(url.rpartition("/")[2].removesuffix(".wav")) for url in fetched}
    assert heard == {line["id"] for line in fresh}
    assert phone.evaluate("locks") == 2


# Each line plays until the test ends it.
BY_HAND = """
window.heard = [];
HTMLMediaElement.prototype.play = async function () {
  window.audio = this;
  heard.push(document.querySelector(".caption").textContent);
};
"""


def hears(page, words):
    page.wait_for_function("words => heard.at(-1)?.includes(words)", arg=words)


def test_the_voice_returns_at_the_first_click_after_a_reload_and_says_nothing_twice(pages, game):
    table, bo = game
    bo.moves("4 5", "undo")
    screen = pages.screen(script=BY_HAND)
    tap(screen, VOICE)
    screen.wait_for_function("() => heard.length === 2")  # The silence that unlocks it, then the line.
    hears(screen, "4 and 5")
    screen.reload()
    fetched = []
    screen.on("request", lambda request: request.url.endswith(".wav") and fetched.append(request.url))
    screen.get_by_role("heading", name="Bo, roll!").click()
    button(screen, "Mute").wait_for()
    said = table.view["lines"][-1]["id"]
    bo.moves("3 6")
    hears(screen, "Ana")
    assert min(int(url.rpartition("/")[2].removesuffix(".wav")) for url in fetched) == said + 1


def test_quick_rolls_never_cut_who_drinks(pages, game):
    table, bo = game
    screen = pages.screen(script=BY_HAND)
    tap(screen, VOICE)
    for roll in ("3 6", "5 6", "4 6", "4 5"):
        bo.moves(roll)
    view = table.view
    due = [line["text"] for line in view["lines"] if line["id"] in view["must_hear"]]
    assert len(due) >= 3
    for text in (*due, view["lines"][-1]["text"]):
        hears(screen, text)
        screen.evaluate("audio.onended()")
