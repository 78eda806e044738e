import pytest
from click.testing import CliRunner

from host.cli.models import models
from voice.models import Model


@pytest.fixture
def get(monkeypatch, tmp_path):
    """What the command fetches, and what it says."""
    fetched = []
    monkeypatch.setenv("PARTYHOST_MODELS", str(tmp_path))
    monkeypatch.setattr(Model, "install", lambda model, *_: fetched.append(model.name))
    return lambda *names: (fetched, CliRunner().invoke(models, ["get", *names]).output)


def test_the_first_runs_engines_bring_neither_large_model(get):
    fetched, said = get()
    assert fetched == ["whisper", "piper", "meaning"] and "'partyhost models get judge' (2,106 MB)" in said


def test_the_judges_extra_by_itself_brings_the_judge(get, monkeypatch):
    monkeypatch.setattr(Model, "has_engine", property(lambda model: model.extra in ("", "judge")))
    assert get()[0] == ["vosk", "judge", "meaning"]


def test_a_large_model_comes_by_name_or_to_be_mended(get, tmp_path):
    (tmp_path / "judge").mkdir()
    assert "969 MB" in get("whisper-small")[1] and "judge" in get()[0]
