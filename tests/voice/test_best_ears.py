"""Which model listens: the best that loads, and the larger one only where there is time for it."""

from contextlib import closing

import pytest

from tests.support.clips import said
from tests.support.models import fetched, korean_vosk, with_models
from voice.errors import VoiceError
from voice.hints import A_NUMBER, Hint
from voice.listening import Listener
from voice.pace import Pace


def spoil(folder):
    """It looks whole, and does not load."""
    folder.mkdir()
    for name in ("model.bin", "tokenizer.json"):
        (folder / name).write_text("junk")


def test_small_takes_over_once_it_is_there_and_only_base_is_timed(tmp_path):
    with closing(Listener(with_models(tmp_path, "whisper"))) as listener:
        listener.hear(said("six"), A_NUMBER)
        timed = (tmp_path / ".whisper.pace").read_text()
        (tmp_path / "whisper-small").symlink_to(fetched("whisper"))  # A stand-in.
        assert listener.hear(said("six"), A_NUMBER).text
        assert listener.status()["engine"] == "whisper-small"
    assert (tmp_path / ".whisper.pace").read_text() == timed


def test_a_whisper_that_does_not_load_gives_way_to_vosk(tmp_path):
    for name in ("whisper", "whisper-small"):
        spoil(tmp_path / name)
    with closing(Listener(tmp_path)) as listener:
        with pytest.raises(VoiceError, match=r"damaged.*delete whisper .*models get whisper'"):
            listener.hear(said("six"), A_NUMBER)
        assert [model.name for model in listener.choices] == ["whisper", "vosk"]
        assert not any(listener.status(model)["ready"] for model in listener.choices)
        (tmp_path / "vosk").symlink_to(korean_vosk())
        assert listener.hear(said("파이브", "ko"), Hint(("파이브",), dictation=False)).text
        (tmp_path / "whisper").rename(tmp_path / "old")
        assert with_models(tmp_path, "whisper") and listener.model.name == "whisper"


@pytest.mark.parametrize(
    ("timings", "suits"), [([0.1, 0.1], False), ([2, 0.2, 0.22], True), ([0.1, 0.3, 0.3], False)]
)
def test_small_is_worth_fetching_where_base_is_quick(tmp_path, timings, suits):
    (with_models(tmp_path, "whisper") / ".whisper.pace").write_text("[0.1, ")  # Cut short by a crash.
    for seconds in timings:
        Pace(tmp_path).note(seconds)
    assert [model.name for model in Listener(tmp_path).choices] == ["whisper", "whisper-small"][: 1 + suits]
