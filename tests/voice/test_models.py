import dataclasses

import pytest

from tests.support.mirror import Mirror
from voice.errors import VoiceError
from voice.vosk_ears import VOSK


@pytest.fixture
def mirror():
    running = Mirror()
    yield running
    running.server.stop()


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_an_interrupted_download_installs_nothing_and_carries_on(mirror, tmp_path, knows_ranges):
    mirror.breaks_at = 150_000
    with pytest.raises(VoiceError, match="Check the connection"):
        mirror.model.install(tmp_path)
    assert VOSK.state(tmp_path) == "missing"
    mirror.breaks_at, mirror.knows_ranges, counts = None, knows_ranges, []
    mirror.model.install(tmp_path, counts.append)
    assert (VOSK.state(tmp_path), mirror.ranges[-1], sum(counts)) == ("ready", 150_000, len(mirror.data))
    assert [path.name for path in tmp_path.iterdir()] == ["vosk"]


def test_a_wrong_checksum_installs_nothing(mirror, tmp_path):
    mirror.data = mirror.data[::-1]
    with pytest.raises(VoiceError, match="checksum"):
        mirror.model.install(tmp_path)
    assert VOSK.state(tmp_path) == "missing"


def test_a_damaged_model_is_noticed_and_replaced(mirror, tmp_path):
    mirror.model.install(tmp_path)
    (tmp_path / "vosk" / VOSK.files[0]).write_bytes(b"cut short")
    assert VOSK.state(tmp_path) == "broken"
    mirror.model.install(tmp_path)
    assert VOSK.state(tmp_path) == "ready"


def test_a_model_whose_engine_is_missing_names_the_extra(tmp_path):
    with pytest.raises(VoiceError, match=r"\[ears\]"):
        dataclasses.replace(VOSK, modules=("not_installed",), extra="ears").install(tmp_path)
