"""Telling whoever watches a room that it has changed, in this process or another.

A wake-up is only a hint: watchers compare versions, and a sweep makes up for one that was lost.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from host.store import rooms
from host.store.database import Store, Tx
from host.store.errors import StoreError

Watcher = Callable[[int], object]  # Takes the room's version. It must not block.
CLOSED = 2**62  # The version of a room that is gone, and of every room when the server stops.
SWEEP_SECONDS = 1.0


class Wakeups:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._watchers: dict[int, set[Watcher]] = {}
        self._onlookers: set[Watcher] = set()  # The audience's, which keep no timer awake.
        self._lock = threading.Lock()
        self._process = secrets.token_hex(4)
        self.stopping = False

    def announce(self, tx: Tx, room_id: int, version: int) -> None:
        if tx.shared:
            tx.notices.append(f"{self._process} {room_id} {version}")
        tx.afterwards.append(lambda: self._wake(room_id, version))

    def watch(self, room_id: int, watcher: Watcher, *, follows: bool = True) -> None:
        with self._lock:
            if not follows:
                self._onlookers.add(watcher)
            self._watchers.setdefault(room_id, set()).add(watcher)

    def unwatch(self, room_id: int, watcher: Watcher) -> None:
        with self._lock:
            watchers = self._watchers.get(room_id, set())
            watchers.discard(watcher)
            self._onlookers.discard(watcher)
            if not watchers:
                self._watchers.pop(room_id, None)

    def is_watched(self, room_id: int) -> bool:
        """By anybody but its audience."""
        with self._lock:
            return not self._onlookers.issuperset(self._watchers.get(room_id, ()))

    @contextmanager
    def watching(self, room_id: int, watcher: Watcher) -> Iterator[None]:
        self.watch(room_id, watcher)
        try:
            yield
        finally:
            self.unwatch(room_id, watcher)

    def _wake(self, room_id: int, version: int) -> None:
        with self._lock:
            watchers = list(self._watchers.get(room_id, ()))
        for watcher in watchers:
            watcher(version)

    def release_all(self) -> None:
        """Let every waiting request answer now, since the server is stopping."""
        self.stopping = True
        for room_id in list(self._watchers):
            self._wake(room_id, CLOSED)

    def sweep(self) -> None:
        if (watched := list(self._watchers)) and self._store.others_wrote():
            versions = self._store.read(lambda tx: rooms.versions(tx, watched))
            for room_id in watched:
                self._wake(room_id, versions.get(room_id, CLOSED))

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(SWEEP_SECONDS):
            with suppress(StoreError):
                self.sweep()
            if self._store.shared:
                self._listen(stop)

    def _listen(self, stop: threading.Event) -> None:
        """Hear the other servers, until the connection is lost."""
        import psycopg

        address = self._store.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
        with suppress(psycopg.Error, StoreError), psycopg.connect(address, autocommit=True) as connection:
            connection.execute("LISTEN partyhost")
            swept_at = 0.0
            while not stop.is_set():
                if time.monotonic() - swept_at > SWEEP_SECONDS:
                    swept_at = time.monotonic()
                    self.sweep()
                for notice in connection.notifies(timeout=0.25):
                    process, room_id, version = notice.payload.split()
                    if process != self._process:
                        self._wake(int(room_id), int(version))
