"""Putting things into the outbox for a chat."""

import textwrap
from dataclasses import dataclass

from host.service import Service, mail
from host.service.limits import DAY
from host.service.stored_room import StoredRoom
from host.store import counters, outbox, phones
from host.store.database import Tx
from host.store.outbox import Letter
from host.store.phones import Seat
from host.store.tokens import digest
from host.telegram.addresses import CHAT, TOAST, address_of

LONGEST_TOAST = 200
HELD_SECONDS = DAY  # For a member whom the bot may not write to yet.


def held_until(letter: Letter) -> float:
    """When it is dropped. No lease or back-off lasts so long, so one that waits until then is held."""
    return letter.queued_at + HELD_SECONDS


@dataclass(frozen=True, slots=True)
class Post:
    """For the length of one transaction."""

    service: Service
    tx: Tx

    def room_of(self, chat: int) -> StoredRoom | None:
        """A person's or a group's. It is only to be read."""
        contact = phones.contact(self.tx, address_of(chat))
        return self.service.glance(self.tx, contact.room_id) if contact else None

    def seat_of(self, chat: int) -> Seat | None:
        contact = phones.contact(self.tx, address_of(chat))
        return phones.seat(self.tx, contact.room_id, contact.number) if contact and contact.room_id else None

    def send(self, chat: int, text: str, lane: str = CHAT, via: str = "") -> None:
        if text:
            contact = phones.contact(self.tx, address_of(chat))
            letter = Letter(contact.room_id if contact else None, None, address_of(chat, lane), via, text)
            self.add(letter)

    def whisper(self, user: int, text: str) -> None:
        """To a group's member, in private. They may have started the bot since it was last tried."""
        self.release(user)
        self.send(user, text)

    def toast(self, press_id: str, text: str) -> None:
        short = textwrap.shorten(text, LONGEST_TOAST, placeholder="...")
        self.add(Letter(None, None, f"{TOAST}{press_id}", "", short))

    def add(self, letter: Letter) -> None:
        mail.queue(self.service, self.tx, letter)

    def release(self, chat: int) -> None:
        """Try again with whatever was held for them."""
        now = self.service.clock()
        for letter in outbox.pending(self.tx, address_of(chat))[:1]:
            if letter.not_before >= held_until(letter):
                letter.not_before, letter.queued_at = 0, now
                outbox.save(self.tx, letter)
                self.tx.afterwards += self.service.on_texts

    def is_first(self, name: str, seconds: float) -> bool:
        """Whether this has not come up for so long."""
        now = self.service.clock()
        return counters.add(self.tx, f"telegram/{digest(name)}", 1, now, expires_at=now + seconds) == 1
