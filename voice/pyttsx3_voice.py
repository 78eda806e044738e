"""The system's own voice, through pyttsx3: eSpeak on Linux, which comes along in a wheel."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from voice import audio, pyttsx3_child
from voice.audio import Sound
from voice.errors import VoiceError

RATE = 22050
CHILD = (sys.executable, "-P", pyttsx3_child.__file__)


class _Child:
    def __init__(self, command: Sequence[str], speed: float, voice: str) -> None:
        # macOS writes AIFF whatever the name, and goes by the name to do it.
        handle, name = tempfile.mkstemp(".aiff" if sys.platform == "darwin" else ".wav", "partyhost-")
        os.close(handle)
        self._file = Path(name)
        self._file.unlink()  # A child that is never used then leaves nothing behind.
        self.process = subprocess.Popen(
            [*command, name, str(speed), voice],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def say(self, text: str, timeout: float) -> bytes:
        try:
            self.process.communicate(text.encode(), timeout)
            return self._file.read_bytes() if self._file.exists() else b""
        except subprocess.TimeoutExpired:
            raise VoiceError("voice_stuck", "The voice got stuck on that line. The captions go on.") from None
        finally:
            self.stop()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()
        self._file.unlink(missing_ok=True)


class Pyttsx3Voice:
    name = "pyttsx3"

    def __init__(
        self, voice: str = "", speed: float = 1, command: Sequence[str] = CHILD, timeout: float = 15
    ):
        self._voice, self._speed, self._command, self._timeout = voice, speed, command, timeout
        self._spare: _Child | None = None
        self._lock = threading.Lock()

    def prepare(self) -> None:
        """Start the next line's process now, since starting takes longer than speaking."""
        with self._lock:
            if self._spare is None:
                self._spare = _Child(self._command, self._speed, self._voice)

    def say(self, text: str) -> Sound:
        with self._lock:
            child, self._spare = self._spare, None
        if child and child.process.poll() is not None:
            child.stop()
            child = None
        child = child or _Child(self._command, self._speed, self._voice)
        data = child.say(text, self._timeout)
        if child.process.returncode == pyttsx3_child.NO_SUCH_VOICE:
            raise VoiceError(
                "no_such_voice", f"There is no voice called {self._voice}. Check PARTYHOST_VOICE."
            )
        sound = audio.read_plain_wav(data) or (audio.decode(data, RATE, max_seconds=600) if data else None)
        if sound is None or not sound.samples:
            raise VoiceError("voice_silent", "The voice made no sound. Run 'partyhost doctor' to see why.")
        return sound

    def close(self) -> None:
        with self._lock:
            if self._spare:
                self._spare.stop()
                self._spare = None
