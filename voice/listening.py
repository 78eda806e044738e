"""Recordings to words, on this machine. Decoding and recognition run in worker processes."""

import array
import threading
import time
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from voice import audio, vosk_ears, whisper_ears
from voice.errors import VoiceError
from voice.fetching import Fetcher
from voice.hints import RATE, Heard, Hint
from voice.models import Model
from voice.pace import LONGEST_CALL, Pace
from voice.turns import Turns
from voice.vosk_ears import VOSK
from voice.whisper_model import WHISPER, WHISPER_SMALL
from voice.workers import Worker

WORKERS = 2  # One for short clips and one for long, so that a move never waits behind a plan.
SHORT_SECONDS = 10
MOST_WAITING = 12  # For one room and worker.
SECONDS_A_CLIP = 45
QUIETEST, SHORTEST = 60, 0.1  # A peak, of 32767, and seconds.
_BEST_FIRST = (WHISPER_SMALL, WHISPER, VOSK)
_ENGINES = {WHISPER_SMALL.name: whisper_ears, WHISPER.name: whisper_ears, VOSK.name: vosk_ears}


def _hear(
    engine: str, folder: Path | None, data: bytes, hint: Hint, longest: float
) -> tuple[Heard | None, float]:
    """None where there is sound, and no model to hear it with. And the seconds that a call took, or else 0."""
    sound = audio.decode(data, RATE, longest)
    if sound.seconds < SHORTEST or max(array.array("h", sound.samples)) < QUIETEST:
        return Heard(), 0
    if folder is None:
        return None, 0
    _load(engine, folder)
    began = time.perf_counter()
    heard = _ENGINES[engine].hear(folder, sound.samples, hint)
    return heard, time.perf_counter() - began if heard.text and sound.seconds <= LONGEST_CALL else 0


def _load(engine: str, folder: Path) -> None:
    _ENGINES[engine].load(folder)


class Listener:
    def __init__(self, models: Path, seconds: float = SECONDS_A_CLIP) -> None:
        self._models = models.absolute()
        self.workers = [Worker(seconds, urgent=lane == 0) for lane in range(WORKERS)]
        self._turns = [Turns(1, "listening", MOST_WAITING) for _ in self.workers]
        self._fetcher, self.pace = Fetcher(models), Pace(self._models)
        self._unloadable: dict[str, float] = {}  # With when each was installed, since a new copy may load.
        self._warmed = ""

    def _installed_at(self, model: Model) -> float:
        with suppress(OSError):
            return (self._models / model.name).stat().st_mtime
        return 0

    def will_not_load(self, model: Model) -> bool:
        """Though it looks whole."""
        return self._unloadable.get(model.name) == self._installed_at(model)

    def _works(self, model: Model) -> bool:
        return model.is_ready(self._models) and not self.will_not_load(model)

    @property
    def model(self) -> Model:
        """The best that is ready, or else the one to fetch."""
        to_fetch = WHISPER if WHISPER.has_engine and not self.will_not_load(WHISPER) else VOSK
        return next(filter(self._works, _BEST_FIRST), to_fetch)

    @property
    def choices(self) -> list[Model]:
        """The one in use, and those worth fetching."""
        model = self.model
        if model is WHISPER_SMALL or not WHISPER.has_engine:
            return [model] if model.has_engine else []
        if model is WHISPER and self._works(model):
            return (
                [model, WHISPER_SMALL]
                if self.pace.suits_small or self._was_wanted(WHISPER_SMALL)
                else [model]
            )
        # Vosk comes from elsewhere, and needs less of a machine.
        whisper_failed = self.will_not_load(WHISPER) or self._fetcher.status(WHISPER)["trouble"]
        return [WHISPER, VOSK] if whisper_failed and VOSK.has_engine else [WHISPER]

    def _was_wanted(self, model: Model) -> bool:
        """A download slows the machine, and must not take its own progress off the list."""
        status = self._fetcher.status(model)
        return status["percent"] is not None or bool(status["trouble"]) or self.will_not_load(model)

    def hear(self, data: bytes, hint: Hint, owner: Hashable = None) -> Heard:
        """The clips of different owners take turns."""
        if len(data) > audio.MAX_BYTES:
            raise VoiceError(
                "too_large", f"That's over {audio.MAX_BYTES >> 20} MB, so send something shorter."
            )
        model = self.model
        folder = self._models / model.name if self._works(model) else None

        def within(lane: int, seconds: float) -> tuple[Heard | None, float]:
            call = self.workers[lane].call
            return (
                self._turns[lane]
                .submit(owner, lambda: call(_hear, model.name, folder, data, hint, seconds))
                .result()
            )

        try:
            try:
                heard, took = within(
                    0, SHORT_SECONDS
                )  # Only decoding tells a clip's length, and it stops there.
            except VoiceError as error:
                if error.code != "audio_too_long":
                    raise
                heard, took = within(1, audio.MAX_SECONDS)
        except VoiceError as error:
            if not self._gives_way(model, error):
                raise
            return self.hear(data, hint, owner)
        if heard is None:
            raise self._no_model()
        if took and model is WHISPER:
            self.pace.note(took)
        return heard

    def _gives_way(self, model: Model, error: VoiceError) -> bool:
        """To the next best, where it would not load."""
        if error.code == "no_model":
            self._unloadable[model.name] = self._installed_at(model)
        return error.code == "no_model"

    def _no_model(self) -> VoiceError:
        for model in (WHISPER, VOSK, WHISPER_SMALL):
            if self.will_not_load(model) or model.state(self._models) == "broken":
                delete = f"delete {model.name} from the models folder and " * self.will_not_load(model)
                return VoiceError(
                    "no_model", f"My listening model is damaged, so type it, or {delete}{model.remedy}."
                )
        return VoiceError("no_model", f"I have no listening model, so type it, or {self.model.remedy}.")

    def warm_up(self) -> None:
        """Load the model while somebody is still drawing breath."""

        def load() -> None:
            try:
                self.workers[0].call(_load, model.name, self._models / model.name)
            except VoiceError as error:
                if self._gives_way(model, error):
                    self.warm_up()

        model = self.model
        if self._works(model) and (self.workers[0].pid is None or self._warmed != model.name):
            self._warmed = model.name
            threading.Thread(target=load, daemon=True).start()

    def status(self, model: Model | None = None) -> dict[str, object]:
        model = model or self.model
        return self._fetcher.status(model) | {"ready": self._works(model), "engine": model.name}

    def fetch_model(self, model: Model | None = None) -> None:
        """In the background, and once however many ask."""
        model = model or self.model
        self._fetcher.start(model, self.warm_up, afresh=self.will_not_load(model))

    def close(self) -> None:
        for worker in self.workers:
            worker.close()
