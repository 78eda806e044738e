import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from voice.audio import read_plain_wav
from voice.errors import VoiceError
from voice.pyttsx3_voice import Pyttsx3Voice
from voice.speakable import speakable
from voice.speaking import Speaker

WRITES_AIFF = """
import av, sys
with av.open(sys.argv[1], "w", format="aiff") as file:
    frame = av.AudioFrame("s16", "mono", 8000)
    frame.sample_rate = 16000
    frame.planes[0].update(b"\\x00\\x10\\x00\\xf0" * 4000)
    file.mux(file.add_stream("pcm_s16be", 16000, layout="mono").encode(frame))
"""


@pytest.fixture
def make_speaker():
    made = []

    def make(program=None, cache_bytes=10**7, **how):
        how |= {"command": (sys.executable, "-c", program)} if program else {}
        made.append(Speaker(Pyttsx3Voice(**how), cache_bytes))
        return made[-1]

    yield make
    for speaker in made:
        speaker.close()


def seconds(wav):
    return read_plain_wav(wav).seconds


def test_twenty_lines_at_once_are_each_complete_and_their_own(make_speaker):
    speaker = make_speaker()
    lines = ["Roll the dice. " * count for count in range(1, 11)]
    with ThreadPoolExecutor(20) as pool:
        lengths = list(
            pool.map(
                lambda job: seconds(speaker.wav(*job)), [(line, room) for room in "AB" for line in lines]
            )
        )
    assert lengths[:10] == sorted(set(lengths[:10])) and lengths[10:] == pytest.approx(lengths[:10], rel=0.05)


def test_a_voice_and_a_speed_can_be_chosen(make_speaker):
    usual, slow = (make_speaker(speed=speed).wav("Ana takes seven.") for speed in (1, 0.6))
    assert seconds(slow) > 1.3 * seconds(usual)
    with pytest.raises(VoiceError, match="PARTYHOST_VOICE"):
        make_speaker(voice="nobody").wav("Hello")


def test_a_voice_that_writes_aiff_gives_a_real_wav(make_speaker):
    assert seconds(make_speaker(WRITES_AIFF).wav("Hello")) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("program", "timeout", "code"),
    [("pass", 60, "voice_silent"), ("import time; time.sleep(60)", 0.5, "voice_stuck")],
)
def test_a_silent_or_stuck_voice_is_an_error_and_is_not_cached(make_speaker, program, timeout, code):
    speaker = make_speaker(program, timeout=timeout)
    first = speaker.start("Hello")
    assert first.exception().code == code
    assert speaker.start("Hello") is not first and speaker.cached_bytes == 0


def test_moves_go_on_while_the_voice_is_stuck(make_party, make_speaker):
    table = make_party(speaker=make_speaker("import time; time.sleep(60)", timeout=1)).open()
    with ThreadPoolExecutor() as pool:
        line = pool.submit(table.ask, "GET", "/lines/1.wav")
        table.moves("add Ana")
        assert line.result().error == (503, "voice_stuck")


def test_the_cache_is_bounded(make_speaker):
    speaker = make_speaker(cache_bytes=100_000)
    sizes = [len(speaker.wav(f"Line {number}.")) for number in range(6)]
    assert 0 < speaker.cached_bytes <= 100_000 < sum(sizes)


def test_a_nul_does_not_cut_a_line_short_and_dots_are_a_pause(make_speaker):
    speaker = make_speaker()
    assert seconds(speaker.wav("Ana\x00 takes seven sips of water")) > 1.2 > seconds(speaker.wav("..."))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Room 4821 is open.", "Room 4 8 2 1 is open."),
        ("1-2: ⚂", "1 2: 3"),
        ("about $0.41.", "about 41 cents."),
        ("see https://party.example/a?b=c.", "see a link."),
        ("NOOOOO!!! Call the FBI", "noo! Call the FBI"),
        ("🦆🦆🦆 go", "duck go"),
        ("Zoë & 李", "Zoë and Li"),
        ('<silence msec="9000"/>[[slnc 9000]] \x01hi', 'silence msec "9000"/ slnc 9000 hi'),
    ],
)
def test_text_is_made_speakable(text, said):
    assert speakable(text) == said
