"""Which voice speaks: the one that the owner named, else Piper once it is installed, else the system's."""

import logging
import time
from contextlib import suppress
from pathlib import Path

from voice.audio import Sound
from voice.errors import VoiceError
from voice.piper_voice import PIPER, VOICES, PiperVoice
from voice.pyttsx3_voice import Pyttsx3Voice
from voice.speaking import Engine
from voice.workers import Worker

SYSTEM = "system"
PIPER_RESTS_SECONDS = 30

log = logging.getLogger("partyhost")


class ChosenVoice:
    def __init__(self, models: Path, wanted: str = "", speed: float = 1) -> None:
        """`wanted` is one of VOICES, a Piper voice's .onnx file, a system voice's name, or "system"."""
        self._models, self._own_file = models, wanted.endswith(".onnx")
        self._model = next((model for model in VOICES if model.name == (wanted or PIPER.name)), None)
        model = self._model or PIPER
        self._piper = PiperVoice(
            Path(wanted).expanduser() if self._own_file else models / model.name / model.files[0], speed
        )
        is_systems = not (self._own_file or self._model or wanted == SYSTEM)
        self._system = Pyttsx3Voice(wanted if is_systems else "", speed)
        self.piper_failed = self._closed = False
        self._rests_until = 0.0

    @property
    def _engine(self) -> Engine:
        piper = self._own_file or (self._model and not self.is_missing)
        resting = self.piper_failed and time.monotonic() < self._rests_until
        return self._piper if piper and not resting else self._system

    @property
    def name(self) -> str:
        return self._engine.name

    @property
    def is_missing(self) -> bool:
        return self._model is not None and not self._model.is_ready(self._models)

    @property
    def is_slow(self) -> bool:
        return self._engine is self._piper

    def prepare(self) -> None:
        if not self._closed:
            with suppress(VoiceError):  # The next line finds that out.
                self._engine.prepare()

    def say_ahead(self, text: str, worker: Worker) -> Sound:
        return self._piper.say_ahead(text, worker)

    def say(self, text: str) -> Sound:
        if self._engine is self._piper and (sound := self._by_piper(text)):
            return sound
        if self._closed:
            raise VoiceError("voice_stopped", "The host is stopping.")
        return self._system.say(text)

    def _by_piper(self, text: str) -> Sound | None:
        for _ in range(2):  # A worker that has died is started again.
            with suppress(VoiceError):
                if not self._closed:
                    sound, self.piper_failed = self._piper.say(text), False
                    return sound
        if not (self._closed or self.piper_failed):
            advice = f"Check PARTYHOST_VOICE, or {(self._model or PIPER).remedy}."
            log.error("Piper failed, so the system's voice speaks until it works again. %s", advice)
        self.piper_failed, self._rests_until = True, time.monotonic() + PIPER_RESTS_SECONDS
        return None

    def rest_if_idle(self) -> None:
        self._piper.rest_if_idle()

    def close(self) -> None:
        self._closed = True
        self._piper.close()
        self._system.close()


def voices_by_name(models: Path, wanted: str = "", speed: float = 1) -> dict[str, ChosenVoice]:
    """All that a room can pick. The server's own has no name too. None has a process until it speaks."""
    voices = {name: ChosenVoice(models, name, speed) for name in (*(each.name for each in VOICES), SYSTEM)}
    return voices | {"": voices.get(wanted or PIPER.name) or ChosenVoice(models, wanted, speed)}
