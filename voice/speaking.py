"""Lines to WAV files: each made once, a few at a time, and kept in memory for a little while."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol

from voice.audio import Sound
from voice.errors import VoiceError
from voice.speakable import speakable

AT_ONCE = 2
LONGEST_QUEUE = 64
CACHE_BYTES = 12 * 1024 * 1024
CACHE_SECONDS = 300
_PAUSE = Sound(bytes(4410), 22050)


class Engine(Protocol):
    @property
    def name(self) -> str: ...

    def prepare(self) -> None:
        """Get ready for another line."""

    def say(self, text: str) -> Sound: ...

    def close(self) -> None: ...


@dataclass(slots=True)
class _Entry:
    wav: Future[bytes]
    made_at: float
    size: int = 0


class Speaker:
    def __init__(self, engine: Engine, cache_bytes: int = CACHE_BYTES) -> None:
        self.engine, self._cache_bytes = engine, cache_bytes
        self._pool = ThreadPoolExecutor(AT_ONCE, "voice")
        self._cache: OrderedDict[tuple[Hashable, str], _Entry] = OrderedDict()
        self._lock = threading.Lock()

    @property
    def cached_bytes(self) -> int:
        with self._lock:
            return sum(entry.size for entry in self._cache.values())

    def start(self, text: str, owner: Hashable = None) -> Future[bytes]:
        """The line's WAV, or a VoiceError, when it is ready."""
        key = (owner, text)
        with self._lock:
            if key not in self._cache:
                if sum(not entry.wav.done() for entry in self._cache.values()) >= LONGEST_QUEUE:
                    busy = Future[bytes]()
                    busy.set_exception(VoiceError("voice_busy", "The voice is behind. The captions go on."))
                    return busy
                self._cache[key] = _Entry(self._pool.submit(self._render, key), time.monotonic())
            return self._cache[key].wav

    def wav(self, text: str, owner: Hashable = None) -> bytes:
        return self.start(text, owner).result()

    def forget(self, owner: Hashable) -> None:
        with self._lock:
            for key in [key for key in self._cache if key[0] == owner]:
                del self._cache[key]

    def trim(self) -> None:
        """Drop the oldest lines, down to the cache's size and age."""
        with self._lock:
            size, stale = sum(entry.size for entry in self._cache.values()), time.monotonic() - CACHE_SECONDS
            for key, entry in list(self._cache.items()):
                if entry.size and (size > self._cache_bytes or entry.made_at < stale):
                    size -= entry.size
                    del self._cache[key]

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self.engine.close()

    def _render(self, key: tuple[Hashable, str]) -> bytes:
        words = speakable(key[1])
        try:
            wav = (self.engine.say(words) if any(map(str.isalnum, words)) else _PAUSE).wav()
        except BaseException:
            with self._lock:
                self._cache.pop(key, None)
            raise
        with self._lock:
            if entry := self._cache.get(key):
                entry.size = len(wav)
        self.trim()
        if key[0] is not None:
            self._pool.submit(self.engine.prepare)
        return wav
