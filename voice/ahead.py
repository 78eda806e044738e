"""A slow voice's sentences, kept for their next use, and made before they are needed where they can be guessed.

They are kept by owner and leave only as part of a real line, so not even a line's speed tells of another room.
"""

import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Protocol, TypeGuard, runtime_checkable

from voice.audio import Sound
from voice.turns import Turns
from voice.workers import Worker

KEPT_BYTES = 32 * 1024 * 1024
KEPT_SECONDS = 300  # Since it was last said or expected.
MOST_AHEAD = 64  # Sentences, after one move.
SECONDS_A_SENTENCE = 60


@runtime_checkable
class Slow(Protocol):
    @property
    def is_slow(self) -> bool:
        """False while a quick voice stands in for it."""

    def say(self, text: str) -> Sound: ...

    def say_ahead(self, text: str, worker: Worker) -> Sound: ...

    def rest_if_idle(self) -> None: ...


def is_slow(engine: object) -> TypeGuard[Slow]:
    return getattr(engine, "is_slow", False)


_Key = tuple[Hashable, Slow, str]


class Ahead:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        """Nothing is begun while `is_busy` with real lines."""
        self._is_busy, self._closed = is_busy, False
        self.worker, self._turns = Worker(SECONDS_A_SENTENCE), Turns(1, "ahead")
        self._kept: OrderedDict[_Key, tuple[Sound, float]] = OrderedDict()
        self._wanted: dict[Hashable, Iterator[_Key]] = {}
        self._lock = threading.Lock()

    @property
    def is_idle(self) -> bool:
        return not self._wanted

    @property
    def kept_bytes(self) -> int:
        with self._lock:
            return sum(len(sound.samples) for sound, _ in self._kept.values())

    def say(self, owner: Hashable, engine: Slow, sentence: str) -> Sound:
        key = (owner, engine, sentence)
        if (sound := self._recall(key)) is None:
            sound = engine.say(sentence)
            if engine.is_slow:  # Otherwise it failed, and that was its stand-in.
                self._keep(key, sound)
        return sound

    def want(self, owner: Hashable, engine: Slow, guess: Callable[[], list[str]]) -> None:
        """`guess` is called only when there is time. The more often a sentence comes in it, the sooner it is made."""

        def missing() -> Iterator[_Key]:
            keys = [(owner, engine, sentence) for sentence, _ in Counter(guess()).most_common()]
            yield from [key for key in keys if self._recall(key) is None][:MOST_AHEAD]

        with self._lock:
            self._wanted[owner] = wanted = missing()
        self._turns.submit(owner, partial(self._make_one, owner, wanted))

    def _make_one(self, owner: Hashable, wanted: Iterator[_Key]) -> None:
        """And then let another owner have a turn."""
        while self._wanted.get(owner) is wanted and self._is_busy():
            time.sleep(0.01)
        goes_on = False
        try:
            if self._wanted.get(owner) is wanted and (key := next(wanted, None)) and not self._closed:
                sound = key[1].say_ahead(key[2], self.worker)
                if goes_on := owner in self._wanted:
                    self._keep(key, sound)
        finally:  # A failure is left for a real line to meet and report.
            with self._lock:
                if not goes_on and self._wanted.get(owner) is wanted:
                    del self._wanted[owner]
        if goes_on:
            self._turns.submit(owner, partial(self._make_one, owner, wanted))

    def _recall(self, key: _Key) -> Sound | None:
        with self._lock:
            if key not in self._kept:
                return None
            sound, _ = self._kept.pop(key)
            self._kept[key] = sound, time.monotonic()
            return sound

    def _keep(self, key: _Key, sound: Sound) -> None:
        with self._lock:
            self._kept[key] = sound, time.monotonic()
        self.trim()

    def trim(self) -> None:
        size, stale = self.kept_bytes, time.monotonic() - KEPT_SECONDS
        with self._lock:
            for key, (sound, used_at) in list(self._kept.items()):
                if size > KEPT_BYTES or used_at < stale:
                    size -= len(sound.samples)
                    del self._kept[key]

    def forget(self, owner: Hashable) -> None:
        with self._lock:
            self._wanted.pop(owner, None)
            for key in [key for key in self._kept if key[0] == owner]:
                del self._kept[key]

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._wanted.clear()
        self.worker.close()
