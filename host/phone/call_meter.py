"""Counting a call's minutes and listening, on its room's bill and against the day's cap."""

import math

from host.phone import bills
from host.service import Service
from host.service.limits import count_for_the_day, total_for_the_day
from host.store.database import Tx
from host.store.phones import Contact

NEARLY_SPENT = 0.9


class CallMeter:
    def __init__(self, service: Service, tx: Tx, contact: Contact) -> None:
        self._service, self._tx, self._contact, self._now = service, tx, contact, service.clock()

    def share_spent(self) -> float:
        """Of the day's cap, so 1 or more at it."""
        if not self._service.limits.on:
            return 0
        cap = self._service.settings.call_dollars_per_day
        return total_for_the_day(self._tx, "calls", self._now) / cap if cap else 1

    def count(self, *, seconds: float = 0, listens: int = 0) -> None:
        """Twilio rounds minutes up. What a call costs before it has a room goes on the bill once it has one."""
        call, room_id = self._contact.notes.on_call, self._contact.room_id
        call.seconds += seconds
        minutes = max(1, math.ceil(call.seconds / 60)) - call.minutes
        if dollars := bills.call_dollars(minutes, listens):
            count_for_the_day(self._tx, "calls", dollars, self._now)
        call.minutes += minutes
        call.unbilled = (call.unbilled[0] + minutes, call.unbilled[1] + listens)
        if room_id:
            bills.add_call(self._tx, room_id, *call.unbilled, self._now)
            call.unbilled = (0, 0)
