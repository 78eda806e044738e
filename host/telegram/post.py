"""Putting things into the outbox, and how fast they may leave."""

import textwrap
from dataclasses import dataclass

from host.service import Service
from host.service.limits import DAY
from host.service.stored_room import StoredRoom
from host.store import counters, outbox, phones
from host.store.database import Tx
from host.store.outbox import Letter
from host.store.phones import Seat
from host.store.tokens import digest
from host.telegram.addresses import CHAT, TOAST, address_of, is_group

LONGEST_TOAST = 200
HELD_SECONDS = DAY  # For a member whom the bot may not write to yet.
# So that a minute holds at most 19 of a group's 20, which leaves one for a voice note that leaves late.
BURST, GROUP_GAP, PRIVATE_GAP = 3, 3.6, 1.0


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
            for part in self.service.transport_for(letter.address).parts(letter):
                self.add(part)

    def toast(self, press_id: str, text: str) -> None:
        short = textwrap.shorten(text, LONGEST_TOAST, placeholder="...")
        self.add(Letter(None, None, f"{TOAST}{press_id}", "", short))

    def add(self, letter: Letter) -> None:
        letter.queued_at = self.service.clock()
        outbox.add(self.tx, letter)
        self.tx.afterwards += self.service.on_texts

    def release(self, chat: int) -> None:
        """Try again with whatever was held for them."""
        now = self.service.clock()
        for letter in outbox.pending(self.tx, address_of(chat))[:1]:
            if letter.not_before > now + HELD_SECONDS / 2:
                letter.not_before, letter.queued_at = 0, now
                outbox.save(self.tx, letter)
                self.tx.afterwards += self.service.on_texts

    def is_first(self, name: str, seconds: float) -> bool:
        """Whether this has not come up for so long."""
        now = self.service.clock()
        return counters.add(self.tx, f"telegram/{digest(name)}", 1, now, expires_at=now + seconds) == 1

    def take_slot(self, chat: int) -> float:
        """0 where a message may leave now, which is then counted. Otherwise the seconds to wait."""
        if not self.service.limits.on:
            return 0
        now, name = self.service.clock(), f"telegram/pace/{digest(str(chat))}"
        gap = GROUP_GAP if is_group(chat) else PRIVATE_GAP
        rested_at = counters.add(self.tx, name, 0, now, expires_at=now + DAY)
        if (wait := rested_at - (BURST - 1) * gap - now) > 0.001:
            return wait
        counters.add(self.tx, name, max(now - rested_at, 0) + gap, now)
        return 0
