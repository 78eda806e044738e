import os
import random
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from rapidfuzz import fuzz

from tests.support.clips import encoded, noise, said, silence
from tests.support.models import CACHE, korean_vosk, with_models
from tests.support.party import eventually
from voice import audio
from voice.audio import Sound
from voice.choosing import ChosenVoice
from voice.errors import VoiceError
from voice.hints import A_NUMBER, Hint
from voice.listening import Listener
from voice.piper_voice import FILE
from voice.utterances import Utterances
from voice.vosk_ears import VOSK
from voice.whisper_ears import throw_in
from voice.workers import Worker


@pytest.fixture(scope="module")
def whisper(tmp_path_factory):
    # Beside other tests, a long clip may take many times as long as at a party.
    with closing(Listener(with_models(tmp_path_factory.mktemp("José"), "whisper"), seconds=600)) as listener:
        yield listener


@pytest.fixture(scope="module")
def vosk(tmp_path_factory):
    models = tmp_path_factory.mktemp("José")
    shutil.copytree(korean_vosk(), models / "vosk")
    with closing(Listener(models)) as listener:
        yield listener


def refusal(listener, data):
    with pytest.raises(VoiceError) as raised:
        listener.hear(data, Hint())
    return raised.value


@pytest.mark.parametrize(
    ("container", "codec"), [("webm", "libopus"), ("ogg", "libopus"), ("mp4", "aac"), ("aiff", "pcm_s16be")]
)
def test_a_recording_is_decoded_by_content(whisper, container, codec):
    assert whisper.hear(encoded(said("six"), container, codec), A_NUMBER).text == "six"


def test_a_word_with_no_silence_after_it_is_heard(whisper):
    sound = audio.read_plain_wav(said("four"))
    word = Sound(sound.samples[: int(0.4 * sound.rate) * 2], sound.rate)
    assert whisper.hear(word.wav(), A_NUMBER).text == "four"


def test_a_phrase_that_starts_with_a_number_is_not_that_number(whisper):
    assert len(whisper.hear(said("One more for the road, my friend."), A_NUMBER).text.split()) > 3


@pytest.mark.parametrize(
    ("words", "dice"),
    [("Five and one.", [5, 1]), ("One and four.", [1, 4]), ("Six, six.", [6, 6]), ("Six.", [])],
)
def test_a_throw_is_heard_whole_and_one_number_is_no_double(whisper, words, dice):
    hint = Hint(dictation=False, example="Host, roll. Two and six. Four, one. Double fives. Three, five.")
    assert throw_in(whisper.hear(said(words), hint).text) == dice


def test_a_long_plan_is_heard_to_its_end(whisper):
    cards = (
        "The dog has run into the garden. My mother is reading a book. We are going to the station today. "
    )
    wav = said(cards * 5 + "And then I open the window.")
    assert audio.read_plain_wav(wav).seconds > 28
    assert "window" in whisper.hear(wav, Hint()).text


@pytest.mark.parametrize("data", [silence(), silence(0), noise()])
def test_silence_and_noise_are_no_words(whisper, data):
    assert whisper.hear(data, A_NUMBER).text == ""


def test_junk_and_audio_past_the_limits_are_refused(whisper):
    assert refusal(whisper, random.Random(0).randbytes(100)).code == "not_audio"
    assert refusal(whisper, Sound(bytes(3000), 2**30).wav()).code == "not_audio"
    assert "60 seconds" in refusal(whisper, silence(62)).message
    assert "10 MB" in refusal(whisper, bytes(11 << 20)).message


def test_a_worker_that_died_is_replaced(whisper):
    whisper.hear(silence(), Hint())
    os.kill(whisper.workers[0].pid, signal.SIGKILL)
    eventually(lambda: whisper.workers[0]._process.poll() is not None)
    assert whisper.hear(said("two"), A_NUMBER).text == "two"


@pytest.mark.parametrize(
    ("job", "seconds"), [((os.abort,), None), ((time.sleep, 600), 0.5), ((int, "secret plan"), None)]
)
def test_a_crash_a_hang_or_an_exception_costs_one_call(job, seconds):
    with closing(Worker(seconds)) as worker:
        with pytest.raises(VoiceError, match="went wrong") as raised:
            worker.call(*job)
        assert "secret" not in raised.value.message
        worker._seconds = None  # A new process has to start within it.
        assert worker.call(abs, -2) == 2


def test_a_worker_gives_way_to_the_server(monkeypatch):
    monkeypatch.setattr("voice.workers.PATIENT", 2)
    with closing(Worker(None)) as worker:
        assert worker.call(os.nice, 0) == min(19, os.nice(0) + 2)


def test_a_missing_or_half_unpacked_model_says_how_to_mend_it(tmp_path):
    with closing(Listener(tmp_path)) as listener:
        assert "'partyhost models get whisper'" in refusal(listener, said("one")).message
        (tmp_path / "vosk" / "am").mkdir(parents=True)
        assert refusal(listener, said("one")).message.endswith("run 'partyhost models get vosk'.")


def test_vosk_keeps_to_its_grammar(vosk):
    words = ("원", "투", "쓰리", "포", "파이브", "식스")
    assert vosk.hear(said("파이브", "ko"), Hint(words, dictation=False)).text in words


def test_vosk_names_the_players_whom_it_cannot_hear_and_survives_an_empty_grammar(vosk):
    hint = Hint(("Xzavyr", "李", '"]'), names=("Xzavyr", "李", "원"), dictation=False)
    assert vosk.hear(said("원", "ko"), hint).unknown_names == ("Xzavyr", "李")


@pytest.mark.skipif(
    not VOSK.is_ready(CACHE), reason="Set PARTYHOST_MODELS, and run 'partyhost models get vosk'."
)
def test_vosk_hears_english(tmp_path):
    voice = ChosenVoice(with_models(tmp_path / "voice", "piper"))
    with closing(Listener(with_models(tmp_path, "vosk"))) as listener, closing(voice):
        assert listener.hear(voice.say("Four.").wav(), A_NUMBER).text == "four"
        assert "garden" in listener.hear(voice.say("The dog runs into the garden.").wav(), Hint()).text


def test_piper_speaks_once_installed_at_the_chosen_speed(tmp_path, whisper):
    line = "The dog has run into the garden."
    with closing(ChosenVoice(tmp_path)) as usual, closing(ChosenVoice(tmp_path, speed=2)) as quick:
        assert usual.name == "pyttsx3"
        with_models(tmp_path, "piper")
        sound = usual.say(line)
        assert usual.name == "piper" and quick.say(line).seconds < 0.8 * sound.seconds
    assert fuzz.ratio(line, whisper.hear(sound.wav(), Hint()).text) > 70  # Piper says it anew each time.
    assert ChosenVoice(tmp_path, "system").name == "pyttsx3"


def test_a_broken_piper_voice_gives_way_to_the_systems(tmp_path):
    with closing(ChosenVoice(tmp_path, str(tmp_path / "gone.onnx"))) as voice:
        assert voice.say("Hello.").seconds > 0.2 and voice.name == "pyttsx3"


def test_piper_comes_back_after_a_kill_in_mid_line_and_after_a_longer_failure(tmp_path, monkeypatch):
    with closing(ChosenVoice(with_models(tmp_path, "piper"))) as voice, ThreadPoolExecutor() as pool:
        line = pool.submit(voice.say, "The dog has run into the garden.")
        os.kill(eventually(lambda: voice._piper._worker.pid), signal.SIGKILL)
        assert line.result().seconds > 1 and voice.name == "piper"
    file = tmp_path / "later.onnx"
    monkeypatch.setattr("voice.choosing.PIPER_RESTS_SECONDS", 0)
    with closing(ChosenVoice(tmp_path, str(file))) as voice:
        assert voice.say("Hello.").seconds > 0.2 and voice.piper_failed
        for end in ("", ".json"):
            Path(f"{file}{end}").symlink_to(tmp_path / "piper" / f"{FILE}{end}")
        assert voice.say("Hello.").seconds > 0.2 and not voice.piper_failed


def test_stopping_in_mid_line_is_no_failure_of_pipers(tmp_path, caplog):
    os.mkfifo(tmp_path / "endless.onnx.json")  # Piper waits to read it, so the line cannot end first.
    voice = ChosenVoice(tmp_path, str(tmp_path / "endless.onnx"))
    with ThreadPoolExecutor() as pool:
        line = pool.submit(voice.say, "The dog has run into the garden.")
        eventually(lambda: voice._piper._worker.pid)
        voice.close()
    assert line.exception().code == "voice_stopped" and not caplog.text and voice._piper._worker.pid is None


@pytest.mark.parametrize(
    ("files", "state"),
    [
        ("am/final.mdl conf/mfcc.conf graph/HCLG.fst", "ready"),
        ("final.mdl mfcc.conf HCLr.fst Gr.fst", "ready"),
        ("am/final.mdl conf/mfcc.conf graph/Gr.fst", "broken"),
    ],
)
def test_a_vosk_model_of_ones_own_may_have_any_layout_that_vosk_loads(tmp_path, files, state):
    for name in files.split():
        (tmp_path / "vosk" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vosk" / name).write_text("weights")
    assert VOSK.state(tmp_path) == state


def test_a_short_clip_does_not_wait_for_long_ones(whisper):
    sound, long_lane = audio.read_plain_wav(said("The dog has run into the garden.")), whisper.workers[1]
    plan = Sound(sound.samples + bytes(2 * 9 * sound.rate), sound.rate).wav()
    whisper.hear(plan, Hint())
    os.kill(long_lane.pid, signal.SIGSTOP)
    with ThreadPoolExecutor() as pool:
        plans = [pool.submit(whisper.hear, plan, Hint(), "a room") for _ in range(2)]
        try:
            eventually(lambda: long_lane.busy)
            assert whisper.hear(said("six"), A_NUMBER, "another").text == "six"
        finally:
            os.kill(long_lane.pid, signal.SIGCONT)
        assert all("garden" in each.result().text for each in plans)


def test_utterances_are_cut_at_pauses():
    word, pause = audio.decode(said("seven"), 16000).samples, bytes(32000)
    assert len(Utterances().feed(pause + word + pause + word + pause)) == 2
