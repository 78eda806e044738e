"""This computer's own loudspeaker and microphone."""

import os
import queue
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voice import audio
from voice.errors import VoiceError
from voice.hints import RATE

PLAYING_RATE = 22050
BUFFER_SECONDS = 0.05
_STDERR = 2


@contextmanager
def _without_alsas_complaints() -> Iterator[None]:
    """It prints several lines for each device that it looks for in vain."""
    kept = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)


def _open(kind: str, rate: int, flow: Generator[Any, Any, None], advice: str) -> Any:
    import miniaudio

    # Left to itself, the library would fall back on a device that does nothing.
    backends = [backend for backend in miniaudio.get_enabled_backends() if backend != miniaudio.Backend.NULL]
    backends.sort(key=lambda backend: backend.value)
    next(flow)
    try:
        with _without_alsas_complaints():
            device = getattr(miniaudio, kind)(
                nchannels=1, sample_rate=rate, buffersize_msec=int(BUFFER_SECONDS * 1000), backends=backends
            )
        device.start(flow)
    except miniaudio.MiniaudioError:
        raise VoiceError("no_device", advice) from None
    return device


class Loudspeaker:
    def __init__(self) -> None:
        self._samples, self._at, self._finished = b"", 0, threading.Event()
        self._lock = threading.Lock()
        advice = "This computer has no sound output, so plug one in or use the big screen's page."
        self._device = _open("PlaybackDevice", PLAYING_RATE, self._flow(), advice)

    def _flow(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            with self._lock:
                chunk, self._at = self._samples[self._at : self._at + 2 * frames], self._at + 2 * frames
                if not chunk:
                    self._finished.set()
            frames = yield chunk.ljust(2 * frames, b"\0")

    def play(self, wav: bytes) -> None:
        """Returns once it has been played, or hushed."""
        sound = audio.read_plain_wav(wav)
        if sound is None or sound.rate != PLAYING_RATE:
            sound = audio.decode(wav, PLAYING_RATE, max_seconds=600)
        with self._lock:
            self._samples, self._at = sound.samples, 0
            self._finished.clear()
        self._finished.wait(sound.seconds + 3)
        time.sleep(3 * BUFFER_SECONDS)

    def hush(self) -> None:
        with self._lock:
            self._samples = b""

    def close(self) -> None:
        self._device.close()


class Microphone:
    def __init__(self) -> None:
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        advice = "This computer has no microphone, so plug one in, and allow the terminal to use it."
        self._device = _open("CaptureDevice", RATE, self._flow(), advice)

    def _flow(self) -> Generator[None, bytes, None]:
        while True:
            self._chunks.put(bytes((yield)))

    def read(self, seconds: float = 3) -> bytes:
        """The next samples, or none where the device has fallen silent."""
        try:
            return self._chunks.get(timeout=seconds)
        except queue.Empty:
            return b""

    def close(self) -> None:
        self._device.close()
