import pytest
from playwright.sync_api import expect

from tests.support.browser import Pages, button, chromium, tap
from tests.support.clips import THREE_AND_FOUR, said
from tests.support.models import with_models
from tests.support.party import eventually
from tests.web.pages.evening import UNHURRIED
from voice import audio
from voice.audio import Sound


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Its microphone says a throw, then nothing for a while, over and over."""
    file, sound = (
        tmp_path_factory.mktemp("microphone") / "said.wav",
        audio.read_plain_wav(said(THREE_AND_FOUR)),
    )
    second = bytes(2 * sound.rate)  # On a busy machine the recorder starts well after the microphone.
    file.write_bytes(Sound(second + sound.samples + 4 * second, sound.rate).wav())
    flags = ("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream")
    with chromium(*flags, f"--use-file-for-fake-audio-capture={file}") as running:
        yield running


@pytest.fixture
def server(make_server):
    """Each test has its own models, or none."""
    return make_server()


@pytest.fixture
def bo(server):
    table = server.open(dice="real", **UNHURRIED)
    table.moves("add Ana")
    guest = server.web("Bo")
    table.moves("go Ana")
    return guest


def test_push_to_talk_shows_what_was_heard(ears, pages, server, bo):
    # The browser's noise filter now and then garbles a synthetic voice.
    unfiltered = """const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
      const audio = { noiseSuppression: false, echoCancellation: false, autoGainControl: false };
      navigator.mediaDevices.getUserMedia = () => open({ audio })"""
    page = pages.seat(bo, script=unfiltered)
    button(page, "Talk").hover()
    page.mouse.down()
    expect(button(page, "Talk")).to_have_attribute("aria-pressed", "true")
    page.wait_for_timeout(4000)
    with page.expect_response("**/say?id=*", timeout=60_000) as answered:
        page.mouse.up()
    expect(page.locator(".reply q")).to_have_text(answered.value.json()["heard"])
    if answered.value.json().get("asks"):  # No two live recordings are the same, so it may want to be sure.
        tap(page, "OK")
    eventually(lambda: server.table.view["dice"])
    assert server.table.view["dice"] == [3, 4] and pages.errors == []


def test_the_big_screens_open_microphone(ears, pages, server, bo):
    tap(pages.screen(), "Listen")
    eventually(lambda: server.table.view["dice"] == [3, 4], 60)
    assert pages.errors == []


def test_a_recording_that_is_junk_shows_the_refusal(ears, pages, bo):
    junk = """window.MediaRecorder = class {
      start() { this.state = "recording" }
      stop() { this.ondataavailable({ data: new Blob(["x".repeat(100)], { type: "audio/webm" }) }) }
    }"""
    page = pages.seat(bo, script=junk)
    button(page, "Talk").press("Enter")
    expect(button(page, "Talk")).to_have_attribute("aria-pressed", "true")
    page.evaluate("tapsAt += 1000")  # Sooner, it would be a double tap.
    button(page, "Talk").press("Enter")
    expect(page.locator(".reply")).to_contain_text("couldn't play that recording", timeout=40_000)


def test_plain_http_says_what_the_microphone_needs_and_the_buttons_work(pages, server, bo):
    page = pages.seat(bo, script="delete Navigator.prototype.mediaDevices")
    tap(page, "Talk")
    expect(page.locator(".reply")).to_contain_text("HTTPS or localhost")
    tap(page, "Dismiss")
    tap(page, "Throw for me")
    eventually(lambda: server.table.view["throws"] == 1)


def test_the_first_use_offers_to_fetch_the_model(tmp_path, browser, server, bo):
    with_models(tmp_path / "proof that the hub can be reached", "whisper")
    pages = Pages(browser, server)
    page = pages.seat(bo)
    tap(page, "Talk")
    expect(page.locator(".reply")).to_contain_text("293 MB")
    tap(page, "Fetch it")
    expect(page.locator(".reply")).to_contain_text("I can listen now", timeout=600_000)
    pages.close()


@pytest.mark.parametrize("label", ["Listen", "Talk"])
def test_the_microphone_closes_with_the_room(pages, bo, label):
    noted = """const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
      navigator.mediaDevices.getUserMedia = async (how) => (window.stream = await open(how))"""
    page = pages.screen(script=noted)
    page.route("**/listening", lambda route: route.fulfill(json={"ready": True}))
    button(page, label).press("Enter")
    eventually(lambda: page.evaluate("window.stream?.active"))
    page.route("**/rooms/*?after=*", lambda route: route.fulfill(status=403, json={"error": "foreign_token"}))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("That room has closed.")).to_be_visible()
    eventually(lambda: not page.evaluate("stream.active"))
