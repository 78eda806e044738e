"""Recordings to words, on this machine. Decoding and recognition run in worker processes."""

import array
import threading
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from voice import audio, vosk_ears, whisper_ears
from voice.errors import VoiceError
from voice.hints import RATE, Heard, Hint
from voice.models import Model
from voice.turns import Turns
from voice.vosk_ears import VOSK
from voice.whisper_model import WHISPER
from voice.workers import Worker

WORKERS = 2  # One for short clips and one for long, so that a move never waits behind a plan.
SHORT_SECONDS = 10
MOST_WAITING = 12  # For one room and worker.
SECONDS_A_CLIP = 45
QUIETEST, SHORTEST = 60, 0.1  # A peak, of 32767, and seconds.
_ENGINES = {WHISPER.name: whisper_ears, VOSK.name: vosk_ears}


def _hear(engine: str, folder: Path | None, data: bytes, hint: Hint, longest: float) -> Heard | None:
    """None where there is sound, and no model to hear it with."""
    sound = audio.decode(data, RATE, longest)
    if sound.seconds < SHORTEST or max(array.array("h", sound.samples)) < QUIETEST:
        return Heard()
    return _ENGINES[engine].hear(folder, sound.samples, hint) if folder else None


def _load(engine: str, folder: Path) -> None:
    _ENGINES[engine].load(folder)


class Listener:
    def __init__(self, models: Path, seconds: float = SECONDS_A_CLIP) -> None:
        self._models = models.absolute()
        self.workers = [Worker(seconds, urgent=lane == 0) for lane in range(WORKERS)]
        self._turns = [Turns(1, "listening", MOST_WAITING) for _ in self.workers]
        self._fetching = threading.Lock()
        self._fetched, self._trouble = 0, ""

    @property
    def model(self) -> Model:
        """The best that is ready, or else the one to fetch."""
        ready = (model for model in (WHISPER, VOSK) if model.is_ready(self._models))
        return next(ready, WHISPER if WHISPER.has_engine else VOSK)

    def hear(self, data: bytes, hint: Hint, owner: Hashable = None) -> Heard:
        """The clips of different owners take turns."""
        if len(data) > audio.MAX_BYTES:
            raise VoiceError(
                "too_large", f"That's over {audio.MAX_BYTES >> 20} MB, so send something shorter."
            )
        model = self.model
        folder = self._models / model.name if model.is_ready(self._models) else None

        def within(lane: int, seconds: float) -> Heard | None:
            call = self.workers[lane].call
            return (
                self._turns[lane]
                .submit(owner, lambda: call(_hear, model.name, folder, data, hint, seconds))
                .result()
            )

        try:
            heard = within(0, SHORT_SECONDS)  # Only decoding tells a clip's length, and it stops there.
        except VoiceError as error:
            if error.code != "audio_too_long":
                raise
            heard = within(1, audio.MAX_SECONDS)
        if heard is None:
            broken = [each for each in (model, VOSK) if each.state(self._models) == "broken"]
            cause = "My listening model is damaged" if broken else "I have no listening model"
            raise VoiceError("no_model", f"{cause}, so type it, or {(broken or [model])[0].remedy}.")
        return heard

    def warm_up(self) -> None:
        """Load the model while somebody is still drawing breath."""

        def load() -> None:
            with suppress(VoiceError):
                self.workers[0].call(_load, model.name, self._models / model.name)

        model = self.model
        if model.is_ready(self._models) and self.workers[0].pid is None:
            threading.Thread(target=load, daemon=True).start()

    def status(self) -> dict[str, object]:
        model = self.model
        return {
            "ready": model.is_ready(self._models),
            "engine": model.name,
            "megabytes": model.megabytes,
            "percent": min(99, 100 * self._fetched // model.size) if self._fetching.locked() else None,
            "trouble": self._trouble or None,
        }

    def fetch_model(self) -> None:
        """In the background, and once however many ask."""

        def count(size: int) -> None:
            self._fetched += size

        def fetch() -> None:
            try:
                self.model.install(self._models, count)
            except VoiceError as error:
                self._trouble = error.message
            finally:
                self._fetching.release()

        if not self.model.is_ready(self._models) and self._fetching.acquire(blocking=False):
            self._fetched, self._trouble = 0, ""
            threading.Thread(target=fetch, daemon=True).start()

    def close(self) -> None:
        for worker in self.workers:
            worker.close()
