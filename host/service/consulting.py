"""Errands for the owner's language model: its daily cap, and the helper that takes over when it fails."""

import logging
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from typing import TYPE_CHECKING, Any

from host import plugins
from host.llm.errors import LlmError
from host.llm.model import Model
from host.plugins import Helper
from host.rules.moves import Errand
from host.rules.room import Room
from host.service.core import Service
from host.service.limits import count_for_the_day
from host.service.senses import Known
from host.settings import LlmServer, Settings
from host.store.database import Store
from host.store.errors import StoreError
from host.talk.decency import screening
from voice.turns import Turns, in_background

if TYPE_CHECKING:
    from host.llm.client import Client

CALLS = "llm calls"  # The counter.
HEAD_START = 2.0  # Seconds, before the helper starts too, so that it is done when the model's time is up.

log = logging.getLogger("partyhost")


def capped_client(server: LlmServer, store: Store, clock: Callable[[], float]) -> "Client":
    from host.llm.client import Client  # Slow to load, and most hosts never need it.

    def spend() -> None:
        try:
            calls = store.write(lambda tx: count_for_the_day(tx, CALLS, 1, clock()))
        except StoreError:
            raise LlmError("uncounted") from None
        if calls > server.calls_per_day:
            raise LlmError("capped")

    return Client(server, spend, clock)


class Consulting:
    def __init__(
        self, settings: Settings, store: Store, clock: Callable[[], float], service: Service | None = None
    ) -> None:
        """Without a service, there is no room to suit the lines to."""
        self._client = settings.llm and capped_client(settings.llm, store, clock)
        self.askers = plugins.askers() if settings.llm else {}
        self._service, self._turns, self._logged = service, Turns(1, "helpers"), ""

    def do(self, errand: Errand, helper: Helper | None, room_id: int = 0) -> tuple[str, ...]:
        assert self._client
        model = Model(
            self._client, errand.patient, partial(self._room, room_id), partial(self._unfit, room_id)
        )
        ask = partial(self.askers[errand.helper], model, errand.facts)
        if not (helper and helper.is_ready()):
            return ask()
        asking = in_background("llm", ask)
        is_cold = hasattr(helper, "worker") and helper.worker.pid is None  # Loading takes all of the time.
        if wait([asking], 0 if is_cold else HEAD_START).done and not asking.exception():
            return asking.result()
        spare = self._turns.submit(room_id, partial(helper.do, *errand.facts))
        try:
            result = asking.result()
        except LlmError as error:
            if error.code != self._logged:
                self._logged = error.code
                log.warning("The built-in %s takes over. %s", errand.helper, error)
            return spare.result()
        spare.cancel()
        return result

    def _room(self, room_id: int) -> Room[Any] | None:
        saved = self._service and self._service.store.read(partial(self._service.glance, room_id=room_id))
        return saved.room if saved else None

    def _unfit(self, room_id: int, texts: list[str], names: list[str]) -> set[str]:
        assert self._service
        senses = self._service.senses

        def attempt(known: Known) -> set[str]:
            with senses.knowing(known):
                return screening.unfit_among(texts, names, partial(senses.sense, room_id))

        return senses.with_answers(attempt)
