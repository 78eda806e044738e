"""Slow work that games ask for, done outside any transaction.

Nothing about it is stored: a room asks again with every change, and has a timer in case nothing comes.
"""

import logging
import threading
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress

from host.plugins import Helper
from host.rules.moves import Errand
from host.service.core import Service
from host.store.database import Tx
from host.store.errors import StoreError
from voice.errors import VoiceError

LONGEST_QUEUE = KEPT_RESULTS = 512

log = logging.getLogger("partyhost")


class Errands:
    def __init__(self, service: Service, helpers: Mapping[str, Helper]) -> None:
        self._service, self._helpers = service, helpers
        self._wanted: dict[int, list[Errand]] = {}
        self._results: OrderedDict[tuple[int, Errand], tuple[str, ...]] = OrderedDict()
        self._lock, self._news = threading.Lock(), threading.Event()
        service.on_errands.append(self._ask)
        service.on_close.append(self._forget)
        self.check_helpers()

    def check_helpers(self) -> None:
        self._service.helpers = tuple(name for name, helper in self._helpers.items() if helper.is_ready())

    def _ask(self, room_id: int, errands: list[Errand]) -> None:
        with self._lock:
            if room_id in self._wanted or len(self._wanted) < LONGEST_QUEUE:
                self._wanted[room_id] = [e for e in errands if e.due or (room_id, e) not in self._results]
        self._news.set()

    def _forget(self, room_id: int) -> None:
        with self._lock:
            self._wanted.pop(room_id, None)
            for key in [key for key in self._results if key[0] == room_id]:
                del self._results[key]

    def _next(self) -> tuple[int, Errand] | None:
        """What a room waits for comes first, and rooms take turns."""
        with self._lock:
            self._wanted = {room_id: errands for room_id, errands in self._wanted.items() if errands}
            jobs = [(room_id, errand) for room_id, errands in self._wanted.items() for errand in errands]
            job = min(jobs, key=lambda job: (not job[1].due, job not in self._results), default=None)
            if job:
                self._wanted[job[0]].remove(job[1])
                self._wanted[job[0]] = self._wanted.pop(job[0])
            return job

    def do_next(self) -> bool:
        """False where there was nothing to do."""
        if (job := self._next()) is None:
            return False
        room_id, errand = job
        result = self._results.get(job)
        if result is None:
            try:
                result = self._helpers[errand.helper].do(*errand.facts)
            except VoiceError as error:
                log.error("The %s failed, and the game goes on without it. %s", errand.helper, error)
            else:
                with self._lock:
                    self._results[job] = result
                    if len(self._results) > KEPT_RESULTS:
                        self._results.popitem(last=False)

        def deliver(tx: Tx) -> None:
            if visit := self._service.visit(tx, room_id):
                visit.deliver(errand, result)

        if errand.due:
            self._service.store.write(deliver)
        return True

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._news.clear()
            try:
                with suppress(StoreError):
                    if self.do_next():
                        continue
            except Exception:
                log.exception("An errand failed.")
            self.check_helpers()  # A model may be installed while the server runs.
            self._news.wait(1)
