import dataclasses
import threading

from tests.support.party import eventually
from voice import fetching
from voice.errors import VoiceError
from voice.fetching import Fetcher
from voice.models import Model
from voice.vosk_ears import VOSK


class Slow(Model):
    """Half arrives, and the rest when `go` is set."""

    def install(self, models, progress):
        self.starts.append(1)
        progress(self.size // 2 + 1)
        self.go.wait()
        if self.failures:
            raise self.failures.pop(0)
        (models / self.name).mkdir()


def slow(*failures):
    model = Slow(*(getattr(VOSK, field.name) for field in dataclasses.fields(VOSK)[:4]), (), ())
    vars(model).update(starts=[], go=threading.Event(), failures=list(failures))
    return model


def ended(fetcher, model):
    eventually(lambda: fetcher.status(model)["percent"] is None)
    return fetcher.status(model)


def test_a_model_is_fetched_once_however_many_ask(tmp_path):
    model, one, other, arrivals = slow(), Fetcher(tmp_path), Fetcher(tmp_path), []
    for fetcher in (one, one, other):
        fetcher.start(model, lambda: arrivals.append(1))
    eventually(lambda: other.status(model)["percent"] == 50)
    model.go.set()
    assert ended(one, model) == {"ready": True, "megabytes": 41, "percent": None, "trouble": None}
    one.start(model)
    assert model.starts == arrivals == [1]


def test_a_failure_is_not_told_before_a_retry_would_be_taken(tmp_path, monkeypatch):
    model, fetcher, told = slow(VoiceError("download_failed", "Retry.")), Fetcher(tmp_path), []

    class Watched(fetching._Attempt):
        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            if name == "trouble" and value:
                told.append(fetcher.status(model)["trouble"])

    monkeypatch.setattr(fetching, "_Attempt", Watched)
    model.go.set()
    fetcher.start(model)
    assert ended(fetcher, model)["trouble"] == "Retry." and told == [None]


def test_any_failure_says_what_to_do_and_can_be_retried(tmp_path):
    model, fetcher = slow(VoiceError("download_failed", "Retry."), KeyError()), Fetcher(tmp_path)
    model.go.set()
    for advice in ("Retry.", "partyhost models get vosk"):
        fetcher.start(model)
        assert advice in ended(fetcher, model)["trouble"]
    fetcher.start(model)
    assert ended(fetcher, model)["trouble"] is None
