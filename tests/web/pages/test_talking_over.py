"""The open microphone while the host speaks. The test cuts the clips and gives the answers."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, tap

# Each line plays until `audio.onended()`. `clip(mark)` is an utterance, and `answer(body)` answers the oldest one.
STAND_INS = """
const realFetch = fetch, json = (body) => new Response(JSON.stringify(body));
window.sent = [];
const unanswered = [];
window.answer = (body) => unanswered.shift()(json({ understood: null, reply: "", ...body }));
window.fetch = async (url, how) => {
  if (url.endsWith(".wav")) return new Response("");
  if (url.endsWith("/listening")) return json({ ready: true });
  if (!url.includes("open=1")) return realFetch(url, how);
  sent.push([(how.body.size - 44) / 2, url.includes("over=1")]);
  return new Promise((resolve) => unanswered.push(resolve));
};
Object.defineProperty(HTMLMediaElement.prototype, "src", { set() {} });
HTMLMediaElement.prototype.play = async function () { window.audio = this; };
navigator.mediaDevices.getUserMedia = async () => new AudioContext().createMediaStreamDestination().stream;
MediaStreamTrack.prototype.getSettings = () => ({ echoCancellation: %s });
window.AudioWorkletNode = function (context) {
  const port = { postMessage: (speaks) => { window.speaks = speaks; } };
  window.clip = (mark) => port.onmessage({ data: { frames: [new Int16Array(mark)], over: window.speaks } });
  return Object.assign(new Gain(context), { port });
};
const Gain = GainNode;
window.GainNode = function (context, how) {
  const node = new Gain(context, how);
  if (!how) window.gate = node;
  return node;
};
const wait = setTimeout;
window.setTimeout = (job, ms) => ms === 7000 ? void (window.noAnswer = job) : wait(job, ms);
"""


def listening(pages, server, cancels="true"):
    table = server.open(dice="real")
    table.moves("add Ana, Bo")
    size = {"width": 960, "height": 540}
    screen = pages.open(f"/screen/{server.code}#{table.token}", size, STAND_INS % cancels)
    tap(screen, "Listen")
    expect(button(screen, "Listening")).to_be_visible()
    tap(screen, "Turn on the host's voice")
    return table, screen


def goes_on_to(screen, words):
    screen.wait_for_function(
        "(words) => document.querySelector('.caption').textContent === words || void audio.onended()",
        arg=words,
        polling=100,
    )


def speaking(screen, words):
    expect(screen.locator(".host.speaking")).to_be_visible()
    expect(screen.locator(".caption")).to_contain_text(words)


def hears(screen, **answer):
    screen.evaluate(
        "(body) => { clip(1); answer(body); return new Promise((go) => setTimeout(go, 100)); }", answer
    )


@pytest.mark.parametrize("cancels", ["false", "undefined"])
def test_with_no_echo_cancellation_it_is_deaf_while_the_host_speaks(pages, server, cancels):
    _, screen = listening(pages, server, cancels)
    screen.wait_for_function("() => gate.gain.value === 0")


def test_only_the_newest_clip_waits_and_each_says_that_it_was_over_the_host(pages, server):
    _, screen = listening(pages, server)
    screen.wait_for_function("() => window.speaks && gate.gain.value === 1")
    screen.evaluate("[1, 2, 3, 4].forEach(clip), answer({})")
    screen.wait_for_function("() => sent.length > 1")
    assert screen.evaluate("sent") == [[1, True], [4, True]]


def test_a_move_cuts_a_line_short_and_chatter_does_not(pages, server):
    table, screen = listening(pages, server)
    table.moves("add Cy")
    goes_on_to(screen, table.view["lines"][-1]["text"])
    speaking(screen, "Cy")
    hears(screen)
    speaking(screen, "Cy")
    hears(screen, understood="lock", reply="Locked.")
    expect(screen.locator(".host.speaking")).to_have_count(0)


def test_a_question_breaks_off_the_prompt_which_comes_back_if_nobody_answers(pages, server):
    table, screen = listening(pages, server)
    table.moves("go Ana")
    prompt = table.view["lines"][-1]["text"]
    goes_on_to(screen, prompt)
    hears(screen, understood="score", reply="Nobody has any.")
    speaking(screen, prompt)
    hears(screen, asks=True, reply="Three and four?")
    expect(screen.locator(".host.speaking")).to_have_count(0)
    expect(screen.locator(".reply button")).to_have_text(["OK", "No"])
    screen.evaluate("noAnswer()")
    speaking(screen, prompt)


def test_what_somebody_must_do_is_never_cut(pages, server):
    table, screen = listening(pages, server)
    table.moves("go Ana", "3 4")
    view = table.view
    must = next(line["text"] for line in view["lines"] if line["id"] == view["must_hear"][-1])
    goes_on_to(screen, must)
    hears(screen, asks=True, reply="Five and six?")
    hears(screen, understood="dice", reply="Five and six.")
    speaking(screen, must)
