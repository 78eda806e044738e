"""Which voice speaks: the one that the owner named, else Piper once it is installed, else the system's."""

import logging
from pathlib import Path

from voice.audio import Sound
from voice.errors import VoiceError
from voice.piper_voice import FILE, PIPER, PiperVoice
from voice.pyttsx3_voice import Pyttsx3Voice
from voice.speaking import Engine

SYSTEM = "system"

log = logging.getLogger("partyhost")


class ChosenVoice:
    def __init__(self, models: Path, wanted: str = "", speed: float = 1) -> None:
        """`wanted` is a Piper voice's .onnx file, a system voice's name, or "system" for its usual one."""
        self._models, self._wanted = models, wanted
        self._own_file = wanted.endswith(".onnx")
        self._piper = PiperVoice(
            Path(wanted).expanduser() if self._own_file else models / "piper" / FILE, speed
        )
        self._system = Pyttsx3Voice("" if self._own_file or wanted == SYSTEM else wanted, speed)
        self.piper_failed = False

    @property
    def _engine(self) -> Engine:
        piper = self._own_file or (not self._wanted and PIPER.is_ready(self._models))
        return self._piper if piper and not self.piper_failed else self._system

    @property
    def name(self) -> str:
        return self._engine.name

    def prepare(self) -> None:
        self._engine.prepare()

    def say(self, text: str) -> Sound:
        if self._engine is self._piper:
            try:
                return self._piper.say(text)
            except VoiceError:
                self.piper_failed = True
                log.error(
                    "Piper failed, so the system's voice speaks. Check PARTYHOST_VOICE, or %s.", PIPER.remedy
                )
        return self._system.say(text)

    def close(self) -> None:
        self._piper.close()
        self._system.close()
