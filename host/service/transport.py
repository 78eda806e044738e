"""The seam through which a messaging service plugs in."""

import threading
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from host.rules.media import Medium
from host.rules.moves import Event
from host.rules.room import Room
from host.service import sending
from host.service.core import Service
from host.service.once import Answer, once
from host.service.phone_session import Phone, PhoneSession
from host.service.stored_room import StoredRoom
from host.store import outbox
from host.store.database import Tx
from host.store.outbox import Addresses, Letter
from host.store.phones import Seat
from host.talk.telling.memory import Line

if TYPE_CHECKING:
    from flask import Flask

    from host.wiring import Host


class Invitation(NamedTuple):
    label: str  # The service.
    link: str
    address: str = ""  # To whom friends write there.


class WayIn(NamedTuple):
    on: str = ""  # Ends "Friends can join", where they can.
    step: str = ""  # Otherwise, a sentence that says how to turn it on.


class Transport:
    """The entry-point group `partyhost.transports` names a subclass. Each host makes one of it."""

    prefixes: tuple[str, ...]  # Of its addresses. An address belongs to the longest that it starts with.
    media: Mapping[str, Medium] = {}  # Its own channels, by name.

    def __init__(self, service: Service) -> None:
        self.service = service

    def attach(self, app: "Flask", host: "Host") -> None:
        """Add its routes to the app, and its threads to `host.jobs`, if it is set up."""

    def send(self, address: str, text: str) -> None:
        """For `run`, outside any transaction. If it raises, the text goes again later."""
        raise NotImplementedError

    def parts(self, letter: Letter) -> list[Letter]:
        """What to queue for one message: spelt and cut as the service needs. Runs in the move's transaction."""
        return [letter]

    def delay(self, tx: Tx, seat: Seat) -> float:
        """Seconds until a message for this seat could leave."""
        return 0

    def bill(self, tx: Tx, room_id: int, room: Room[Any]) -> list[Event]:
        """What the leader is told of its cost, at the end of a game. A `notice` event says any `text`."""
        return []

    def relay(self, tx: Tx, saved: StoredRoom, address: str, lines: list[Line]) -> list[Letter]:
        """A move's public lines, for an address of its own that it has put in `saved.memory.relayed_to`."""
        return [Letter(saved.row.id, None, address, "", "\n".join(line.text for line in lines))]

    def invitation(self, code: str, invite: str) -> Invitation | None:
        """Its own way of joining a room, if it has one just now. It must not block."""
        return None

    def way_in(self) -> WayIn:
        """For the terminal and the front page. It must not block."""
        return WayIn()

    @cached_property
    def addresses(self) -> Addresses:
        """Its share of the outbox."""
        others = [prefix for each in self.service.transports if each is not self for prefix in each.prefixes]
        return Addresses(
            self.prefixes, tuple(prefix for prefix in others if prefix.startswith(self.prefixes))
        )

    def receive(self, phone: Phone, text: str, message_id: str = "") -> str:
        """Play an incoming message, once for each id. Returns the reply, which is empty where none is due."""

        def work(tx: Tx) -> bytes:
            session = PhoneSession(self.service, tx, phone)
            key = message_id and f"{phone.address}/{message_id}"
            return once(
                self.service, tx, key, lambda: Answer(session.hear_or_leave(text).encode(), session.visit)
            )

        return self.service.hear(work).decode()

    def run(self, stop: threading.Event) -> None:
        """A job that sends its share of the outbox."""
        sending.repeat(self.service, type(self).__name__, lambda: 0 if self.send_next() else 1, stop)

    def send_next(self) -> bool:
        """False where nothing is due."""
        store = self.service.store
        due = store.read(lambda tx: outbox.next_address(tx, self.service.clock(), self.addresses))
        letter = store.write(lambda tx: self._lease(tx, due)) if due else None
        if letter is None:
            return False
        if letter.body:
            self.send(letter.address, letter.body)
        store.write(lambda tx: outbox.remove(tx, [letter]))
        return True

    def _lease(self, tx: Tx, address: str) -> Letter | None:
        now = self.service.clock()
        if not (letters := sending.due_letters(tx, address, now)[:1]):
            return None
        sending.drop_stale_prompts(self.service, tx, letters)
        sending.lease(tx, letters[0], now)
        return letters[0]
