"""Twilio, as the host finds it. Its library is loaded only by a host that has a number."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from host.phone import bills, gsm
from host.phone.outgoing import rest_left
from host.rules.moves import Event
from host.rules.room import Room
from host.service.transport import Transport
from host.store import outbox, phones, troubles
from host.store.database import Tx
from host.store.outbox import Letter
from host.store.phones import Seat

if TYPE_CHECKING:
    from flask import Flask

    from host.wiring import Host

log = logging.getLogger("partyhost")


class Twilio(Transport):
    prefixes = ("",)  # The terminal's names are texted as numbers are. `sender` knows which may go to Twilio.

    def attach(self, app: "Flask", host: "Host") -> None:
        settings = self.service.settings
        if settings.twilio:
            from host.phone.routes import twilio_routes
            from host.phone.sender import THREADS, Sender

            app.register_blueprint(twilio_routes(self.service, settings.twilio, host.listener))
            host.jobs += [Sender(self.service, settings.twilio).run] * THREADS
            return
        troubles.forget(self.service.store, troubles.TWILIO)
        if settings.missing_twilio:
            log.warning("Texts and calls are off until %s is set too.", " and ".join(settings.missing_twilio))

    def parts(self, letter: Letter) -> list[Letter]:
        return [
            replace(letter, news=news, prompt=prompt, segments=gsm.segments(f"{news} {prompt}"))
            for news, prompt in gsm.in_parts(letter.news, letter.prompt)
        ]

    def delay(self, tx: Tx, seat: Seat) -> float:
        service = self.service
        if not service.limits.on:
            return 0
        contact = phones.contact(tx, seat.number)
        rest = rest_left(service.limits, contact.notes, service.clock()) if contact else 0
        return rest + outbox.backlog(tx) / service.settings.sms_per_second

    def bill(self, tx: Tx, room_id: int, room: Room[Any]) -> list[Event]:
        return bills.so_far(tx, room_id, room, self.service.clock())
