"""The host's cutter of utterances and the pages' must agree."""

import array
import json

import pytest

from tests.support.browser import chromium
from tests.support.party import ROOT
from voice.hints import RATE
from voice.utterances import FRAME, LEAD_IN, PAUSE, Utterances

MUTED, HUM, SPEECH = 0, 300, 3000
# Levels and frames. The hum after the muting is still the room's own, and the click is too short for a word.
EVENING = [(HUM, 100), (MUTED, 200), (HUM, 50), (SPEECH, 25), (HUM, 50), (SPEECH, 2), (HUM, 50)]
IN_A_WORKLET = """(json) => {
  const [source, sampleRate, samples] = JSON.parse(json);
  const lengths = [];
  class Processor { port = { postMessage: ({ frames }) => lengths.push(frames.length) } }
  const register = (name, Cutter) => new Cutter().process([[samples.map((sample) => sample / 32767)]]);
  new Function("sampleRate", "AudioWorkletProcessor", "registerProcessor", source)(sampleRate, Processor, register);
  return lengths;
}"""


def by_the_host(samples):
    return [len(found) // (2 * FRAME) for found in Utterances().feed(array.array("h", samples).tobytes())]


def by_the_pages(samples):
    source = (ROOT / "host/web/static/lib/utterances.js").read_text(encoding="utf-8")
    with chromium() as browser:
        return browser.new_page().evaluate(IN_A_WORKLET, json.dumps([source, RATE, samples]))


@pytest.mark.parametrize("cut", [by_the_host, by_the_pages])
def test_a_muted_microphone_does_not_make_speech_of_the_rooms_hum(cut):
    samples = [sample for level, frames in EVENING for sample in [level, -level] * (frames * FRAME // 2)]
    assert cut(samples) == [LEAD_IN + 25 + PAUSE]


OVER_THE_HOST = """([source, stretches]) => {
  const clips = [];
  class Processor { port = { postMessage: ({ frames, over }) => clips.push([frames.length, over]) } }
  let cutter;
  const register = (name, Cutter) => { cutter = new Cutter() };
  new Function("sampleRate", "AudioWorkletProcessor", "registerProcessor", source)(800, Processor, register);
  for (const [level, frames, over] of stretches) {
    cutter.port.onmessage({ data: over });
    cutter.process([[Array(16 * frames).fill(level / 32767)]]);
  }
  return clips;
}"""


def test_what_is_left_of_the_hosts_voice_is_not_glued_to_a_call(browser):
    source, page = (
        (ROOT / "host/web/static/lib/utterances.js").read_text(encoding="utf-8"),
        browser.new_page(),
    )

    def cut(*over, after=()):
        room = [(100, 100, False)]
        stretches = [*room, *((*each, True) for each in over), *((*each, False) for each in after), *room]
        return page.evaluate(OVER_THE_HOST, [source, stretches])

    call, steady, bursts = (4000, 25), [(700, 8), (500, 4)], [(700, 5), (50, 10)]
    alone = [LEAD_IN + 25 + PAUSE, True]
    assert cut(*steady * 30, call, *steady * 30)[1:] == [alone]  # The first second teaches it the residue.
    assert cut(*bursts * 8, call, *bursts * 8)[0] == alone
    assert max(length for length, _ in cut(*bursts * 100)) <= 200 + LEAD_IN
    assert cut((0, 200), after=[(100, 50), call]) == [[LEAD_IN + 25 + PAUSE, False]]
