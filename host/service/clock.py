"""The time that deadlines are kept in. It is the machine's, except that it never goes back."""

import threading
from collections.abc import Callable

LEAP_SECONDS = 60  # The timers look far more often, so a longer step is a sleep or a correction.


class SteadyClock:
    def __init__(self, read: Callable[[], float], not_before: float | None = None) -> None:
        self._read, self._lock = read, threading.Lock()
        self._last = read()
        self._ahead = max(0.0, not_before - self._last) if not_before is not None else 0.0

    def __call__(self) -> float:
        with self._lock:
            now = self._read()
            step, self._last = now - self._last, now
            if step < 0 or step > max(LEAP_SECONDS, self._ahead / 2):  # A leap forward makes up for one back.
                self._ahead = max(0.0, self._ahead - step)
            return now + self._ahead
