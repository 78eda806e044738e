"""Slow work that games ask for, done outside any transaction.

Nothing about it is stored: a room asks again with every change, and has a timer in case nothing comes.
One thread does the helpers' errands. Each that goes to the owner's language model has a thread of its own.
"""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from host.plugins import Helper
from host.rules.moves import Errand
from host.service.consulting import Consulting
from host.service.core import Service
from host.store.database import Store, Tx
from host.store.errors import StoreError
from voice.errors import VoiceError

LONGEST_QUEUE = KEPT_RESULTS = 512
MOST_ASKED_AHEAD = 2  # In all rooms, so that the model is free for what is due.
MOST_ASKED = 2  # For one helper in one room.
Job = tuple[int, Errand]

log = logging.getLogger("partyhost")


class Errands:
    def __init__(
        self, service: Service, helpers: Mapping[str, Helper], *, counted_in: Store | None = None
    ) -> None:
        """Calls to the model are `counted_in` another store, by the real clock, where the service's own is a toy."""
        self._service, self._helpers = service, helpers
        store, clock = (counted_in, time.time) if counted_in else (service.store, service.clock)
        self._consulting = Consulting(service.settings, store, clock, service)
        self._asking: list[Job] = []
        self._is_running = False
        self._wanted: dict[int, list[Errand]] = {}
        self._results: OrderedDict[Job, tuple[str, ...] | None] = OrderedDict()  # None where it failed.
        self._lock, self._news = threading.Lock(), threading.Event()
        service.on_errands.append(self._ask)
        service.on_close.append(self._forget)
        self.check_helpers()

    def check_helpers(self) -> None:
        ready = [name for name, helper in self._helpers.items() if helper.is_ready()]
        self._service.helpers = tuple(dict.fromkeys([*ready, *self._consulting.askers]))

    def _ask(self, room_id: int, errands: list[Errand]) -> None:
        with self._lock:
            if room_id in self._wanted or len(self._wanted) < LONGEST_QUEUE:
                self._wanted[room_id] = [e for e in errands if e.due or (room_id, e) not in self._results]
        self._news.set()
        self._start_asking()

    def _forget(self, room_id: int) -> None:
        with self._lock:
            self._wanted.pop(room_id, None)
            for key in [key for key in self._results if key[0] == room_id]:
                del self._results[key]

    def _next(self, may_start: Callable[[Job], bool]) -> Job | None:
        """What a room waits for comes first, and rooms take turns."""
        with self._lock:
            self._wanted = {room_id: errands for room_id, errands in self._wanted.items() if errands}
            jobs = [(room_id, errand) for room_id, errands in self._wanted.items() for errand in errands]
            job = min(
                filter(may_start, jobs),
                key=lambda job: (not job[1].due, not self._results.get(job)),
                default=None,
            )
            if job:
                self._wanted[job[0]].remove(job[1])
                self._wanted[job[0]] = self._wanted.pop(job[0])
                self._asking += [job] * self._is_for_the_model(job)
            return job

    def _is_for_the_model(self, job: Job) -> bool:
        return job[1].helper in self._consulting.askers

    def _may_be_asked(self, job: Job) -> bool:
        if not self._is_for_the_model(job) or job in self._asking:
            return False
        alike = sum((room_id, errand.helper) == (job[0], job[1].helper) for room_id, errand in self._asking)
        ahead = sum(not errand.due for _, errand in self._asking)
        return alike < MOST_ASKED if job[1].due else not alike and ahead < MOST_ASKED_AHEAD

    def _start_asking(self) -> None:
        while self._is_running and (job := self._next(self._may_be_asked)):
            threading.Thread(target=self._ask_the_model, args=[job], name="errand", daemon=True).start()

    def _ask_the_model(self, job: Job) -> None:
        with _survived():
            self._do(job)
        self._start_asking()

    def do_next(self) -> bool:
        """False where there was nothing to do. Until it is `run`, this asks the model too."""
        job = self._next(lambda job: not (self._is_running and self._is_for_the_model(job)))
        if job:
            self._do(job)
        return job is not None

    def _do(self, job: Job) -> None:
        (room_id, errand), result = job, self._results.get(job)
        try:
            result = self._result_of(job) if result is None else result
        except VoiceError as error:
            log.error("The %s failed, and the game goes on without it. %s", errand.helper, error)
        finally:
            is_due = self._finish(job, result)

        def deliver(tx: Tx) -> None:
            if visit := self._service.visit(tx, room_id):
                visit.deliver(errand, result)

        if is_due:
            self._service.store.write(deliver)

    def _result_of(self, job: Job) -> tuple[str, ...]:
        room_id, errand = job
        if self._is_for_the_model(job):
            return self._consulting.do(errand, self._helpers.get(errand.helper), room_id)
        return self._helpers[errand.helper].do(*errand.facts)

    def _finish(self, job: Job, result: tuple[str, ...] | None) -> bool:
        """Whether it is due, as it may have become meanwhile. One that failed ahead is tried again once it is."""
        room_id, errand = job
        with self._lock:
            self._results[job] = result
            if len(self._results) > KEPT_RESULTS:
                self._results.popitem(last=False)
            if job in self._asking:
                self._asking.remove(job)
            wanted = self._wanted.get(room_id, [])
            is_due = errand.due or any(each.due for each in wanted if each == errand)
            wanted[:] = [each for each in wanted if each != errand]
            return is_due

    def run(self, stop: threading.Event) -> None:
        self._is_running = True
        while not stop.is_set():
            self._news.clear()
            self._start_asking()
            with _survived():
                if self.do_next():
                    continue
            self.check_helpers()  # A model may be installed while the server runs.
            self._news.wait(1)
        self._is_running = False


@contextmanager
def _survived() -> Iterator[None]:
    try:
        with suppress(StoreError):
            yield
    except Exception:
        log.exception("An errand failed.")
