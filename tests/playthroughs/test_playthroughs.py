import pytest

from tests.playthroughs.regenerate import TRANSCRIPTS, replay


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
def test_the_host_still_says_the_same(transcript):
    assert replay(transcript) == transcript.read_text(encoding="utf-8")
