"""Slow jobs that many rooms share a few threads for."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from voice.errors import VoiceError

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Future[Any]]


class Turns:
    """Owners take turns. Each one's jobs run in order and one at a time, so none waits behind another's queue."""

    def __init__(self, at_once: int, name: str, most_waiting: int | None = None) -> None:
        self._spare, self._name, self._most_waiting = at_once, name, most_waiting
        self._jobs: dict[Hashable, deque[_Job]] = {}  # The first of each may be running.
        self._next: deque[Hashable] = deque()
        self._lock = threading.Lock()

    def submit(self, owner: Hashable, job: Callable[[], T]) -> Future[T]:
        result = Future[T]()
        with self._lock:
            jobs = self._jobs.setdefault(owner, deque())
            if self._most_waiting is not None and len(jobs) >= self._most_waiting:
                raise VoiceError(
                    "worker_busy", f"This room has {len(jobs)} of those waiting, so try again in a moment."
                )
            jobs.append((job, result))
            if len(jobs) == 1:
                self._next.append(owner)
                if self._spare:
                    self._spare -= 1
                    threading.Thread(target=self._work, name=self._name, daemon=True).start()
        return result

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._next:
                    self._spare += 1
                    return
                owner = self._next.popleft()
                job, result = self._jobs[owner][0]
            if not result.set_running_or_notify_cancel():
                self._finish(owner)
                continue
            try:
                announce = partial(result.set_result, job())
            except Exception as error:
                announce = partial(result.set_exception, error)
            self._finish(owner)  # First, so that whoever waited may at once ask for more.
            announce()

    def _finish(self, owner: Hashable) -> None:
        with self._lock:
            self._jobs[owner].popleft()
            if self._jobs[owner]:
                self._next.append(owner)
            else:
                del self._jobs[owner]


def in_background(name: str, job: Callable[[], T]) -> Future[T]:
    """On a thread of its own, which holds up no exit."""
    return Turns(1, name).submit(None, job)
