"""Lines to WAV files: each made once, a sentence at a time, and kept in memory for a little while."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from voice import audio, sentences
from voice.ahead import Ahead, Slow, is_slow
from voice.audio import Sound
from voice.errors import VoiceError
from voice.speakable import speakable, with_names_as_said
from voice.turns import Turns

AT_ONCE = 2
LONGEST_QUEUE = 64  # Lines, for one room.
LONGEST_PIECE = 110  # Characters: what another room may have to wait for.
CACHE_BYTES = 12 * 1024 * 1024
CACHE_SECONDS = 300
_BREATH = 0.12  # Seconds between pieces.
_PAUSE = Sound(bytes(4410), 22050)


class Engine(Protocol):
    @property
    def name(self) -> str: ...

    def prepare(self) -> None:
        """Get ready for another line."""

    def say(self, text: str) -> Sound: ...

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Manner:
    """How one owner's lines are said."""

    voice: str = ""
    sounds: Mapping[str, str] = field(default_factory=dict)  # Of names.

    def words(self, text: str) -> str:
        return speakable(with_names_as_said(text, self.sounds))


@dataclass(slots=True)
class _Entry:
    wav: Future[bytes]
    made_at: float
    size: int = 0


_Key = tuple[Hashable, Engine, str]


class Speaker:
    def __init__(
        self, engine: Engine, cache_bytes: int = CACHE_BYTES, voices: Mapping[str, Engine] | None = None
    ) -> None:
        """`engine` speaks unless an owner's manner names one of `voices`."""
        self.engine, self._cache_bytes, self._voices = engine, cache_bytes, voices or {}
        self.manner_of: Callable[[Any], Manner] = lambda owner: Manner()
        self._turns, self._closed = Turns(AT_ONCE, "voice"), False
        self._cache: OrderedDict[_Key, _Entry] = OrderedDict()
        self._lock, self.ahead = threading.Lock(), Ahead(self._is_busy)

    @property
    def cached_bytes(self) -> int:
        with self._lock:
            return sum(entry.size for entry in self._cache.values())

    def _is_busy(self) -> bool:
        with self._lock:
            return not all(entry.wav.done() for entry in self._cache.values())

    def _engine_for(self, manner: Manner) -> Engine:
        picked = self._voices.get(manner.voice, self.engine)
        return self.engine if getattr(picked, "is_missing", False) else picked

    def start(self, text: str, owner: Hashable = None, manner: Manner | None = None) -> Future[bytes]:
        """The line's WAV, or a VoiceError, when it is ready."""
        manner = manner or self.manner_of(owner)
        key = (owner, self._engine_for(manner), manner.words(text))
        with self._lock:
            if key not in self._cache:
                if (
                    sum(k[0] == owner and not entry.wav.done() for k, entry in self._cache.items())
                    >= LONGEST_QUEUE
                ):
                    busy = Future[bytes]()
                    busy.set_exception(VoiceError("voice_busy", "The voice is behind. The captions go on."))
                    return busy
                self._cache[key] = _Entry(self._queue(key), time.monotonic())
            return self._cache[key].wav

    def wav(self, text: str, owner: Hashable = None) -> bytes:
        return self.start(text, owner).result()

    def expect(self, owner: Hashable, manner: Manner, guess: Callable[[], list[str]]) -> None:
        """Make ahead the lines that `guess` gives, in place of those that were expected before."""

        def wanted() -> list[str]:
            return [each for text in guess() for each in _parts(manner.words(text), engine)]

        engine = self._engine_for(manner)
        self._turns.submit(self, engine.prepare)
        if is_slow(engine):
            self.ahead.want(owner, engine, wanted)

    def forget(self, owner: Hashable) -> None:
        self.ahead.forget(owner)
        with self._lock:
            for key in [key for key in self._cache if key[0] == owner]:
                del self._cache[key]

    def trim(self) -> None:
        """Drop the oldest lines, down to the cache's size and age."""
        self.ahead.trim()
        with self._lock:
            size, stale = sum(entry.size for entry in self._cache.values()), time.monotonic() - CACHE_SECONDS
            for key, entry in list(self._cache.items()):
                if entry.size and (size > self._cache_bytes or entry.made_at < stale):
                    size -= entry.size
                    del self._cache[key]

    def rest_if_idle(self) -> None:
        """Give back the memory of the voices that no room uses."""
        self.ahead.worker.rest_if_idle()
        for engine in self._voices.values():
            if isinstance(engine, Slow):
                engine.rest_if_idle()

    def close(self) -> None:
        self._closed = True
        self.ahead.close()
        for engine in {self.engine, *self._voices.values()}:
            engine.close()

    def _queue(self, key: _Key) -> Future[bytes]:
        owner, engine, words = key
        parts: list[Future[Sound]] = []
        for piece in _parts(words, engine):
            job = partial(self._say, (owner, engine, piece), parts[-1] if parts else None)
            parts.append(self._turns.submit(owner, job))
        return self._turns.submit(owner, partial(self._join, key, parts))

    def _say(self, key: _Key, before: Future[Sound] | None) -> Sound:
        owner, engine, words = key
        if before:
            before.result()  # One failure is enough for a line.
        if self._closed:
            raise VoiceError("voice_stopped", "The host is stopping.")
        if not any(map(str.isalnum, words)):
            return _PAUSE
        return self.ahead.say(owner, engine, words) if is_slow(engine) else engine.say(words)

    def _join(self, key: _Key, parts: list[Future[Sound]]) -> bytes:
        try:
            sounds = [part.result() for part in parts]
            rate = sounds[0].rate  # It differs where one voice took over from another.
            same = (sound if sound.rate == rate else audio.decode(sound.wav(), rate) for sound in sounds)
            wav = Sound(bytes(2 * int(_BREATH * rate)).join(sound.samples for sound in same), rate).wav()
        except BaseException:
            with self._lock:
                self._cache.pop(key, None)
            raise
        with self._lock:
            if entry := self._cache.get(key):
                entry.size = len(wav)
        self.trim()
        if key[0] is not None and not self._closed:
            self._turns.submit(self, key[1].prepare)
        return wav


def _parts(words: str, engine: Engine) -> list[str]:
    """A quick voice loses more by each start than it would gain from sentences that are kept."""
    runs = sentences.each_of(words) if is_slow(engine) else [words]
    return [piece for run in runs for piece in sentences.pieces(run, LONGEST_PIECE)]
