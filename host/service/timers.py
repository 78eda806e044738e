"""Deadlines are stored with their rooms. This looks for those that have come, and tidies up."""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import suppress

from host.service.core import Service
from host.service.visit import IDLE_SECONDS, Visit
from host.store import answers, counters, deliveries, phones, recaps, rooms
from host.store.database import Tx
from host.store.errors import GameMissing, RoomDamaged, StoreError

LONGEST_SLEEP = 0.25
TIDY_SECONDS = 60
ANSWERS_KEPT_SECONDS = 3600
RETRY_SECONDS = 30

log = logging.getLogger("partyhost")


class Timers:
    def __init__(self, service: Service) -> None:
        self._service, self._store = service, service.store
        self._tidied_at = 0.0
        self._closed_a_room = False
        self._without_a_game: set[int] = set()  # The rooms for which that has been logged.
        service.on_close.append(self._note_close)

    def _note_close(self, room_id: int) -> None:
        self._closed_a_room = True
        self._without_a_game.discard(room_id)

    def fire_due(self) -> int:
        """The number of rooms that were due."""
        now, followers = self._service.clock(), self._service.followers
        while followers.to_wake:
            self._fire(followers.to_wake.pop(), Visit.wake_timer)
        due = self._store.read(lambda tx: rooms.due(tx, now))
        for room_id in due:
            self._fire(room_id, Visit.tick)
        if self._closed_a_room or now >= self._tidied_at + TIDY_SECONDS:
            recap_expired = self._store.write(lambda tx: _tidy(tx, now))
            followers.tidy()
            if self._closed_a_room or recap_expired:
                self._store.scrub()
            self._tidied_at, self._closed_a_room = now, False
        return len(due)

    def _fire(self, room_id: int, work: Callable[[Visit], None]) -> None:
        def tick(tx: Tx) -> None:
            if visit := self._service.visit(tx, room_id):
                work(visit)

        try:
            self._store.write(tick)
        except GameMissing as error:
            if room_id not in self._without_a_game:
                self._without_a_game.add(room_id)
                log.error("%s", error)
            self._store.write(lambda tx: self._set_aside(tx, room_id, self._service.clock() + RETRY_SECONDS))
        except RoomDamaged as error:
            log.error("%s", error)
            self._store.write(lambda tx: self._set_aside(tx, room_id))
        except Exception:
            # One room that cannot go on must not hold up the others.
            self._store.write(lambda tx: rooms.postpone(tx, room_id, self._service.clock() + RETRY_SECONDS))
            log.exception("A timer failed in room number %d, and will be tried again.", room_id)

    def _set_aside(self, tx: Tx, room_id: int, retry_at: float = math.inf) -> None:
        """An unreadable room keeps its code, so that its players are told, until it would have closed."""
        row = rooms.load(tx, room_id, lock=True)
        if row and self._service.clock() < row.active_at + IDLE_SECONDS:
            rooms.postpone(tx, room_id, min(retry_at, row.active_at + IDLE_SECONDS))
        else:
            self._service.close_room(tx, room_id)

    def run(self, stop: threading.Event) -> None:
        busy = False
        while not stop.wait(0 if busy else LONGEST_SLEEP):
            busy = False
            with suppress(StoreError):  # Requests report it, and the deadlines keep.
                busy = self.fire_due() > 0


def _tidy(tx: Tx, now: float) -> bool:
    answers.forget(tx, now - ANSWERS_KEPT_SECONDS)
    deliveries.forget(tx, now - ANSWERS_KEPT_SECONDS)
    phones.forget_strangers(tx, now - IDLE_SECONDS)
    counters.forget(tx, now)
    return recaps.forget(tx, now)
