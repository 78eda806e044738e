"""What leaves for a phone, by TwiML or by the REST API: gathered into one text, and within the day's cap."""

from dataclasses import dataclass

from host.phone import gsm
from host.phone.bills import bill_of
from host.rules.game import waiting_on
from host.rules.media import CALL, TEXT
from host.service import Service, links, sending
from host.service.limits import DAY, Limits, count_for_the_day
from host.service.stored_room import StoredRoom
from host.store import counters, outbox, phones, tokens
from host.store.database import Tx
from host.store.outbox import Letter
from host.store.phones import Contact, Notes
from host.talk.telling.renderer import notice

WHATSAPP = "whatsapp:"
WHATSAPP_WINDOW = DAY  # After this long without a message from them, WhatsApp takes no free text.
# Twilio fails a phone's texts once more than 30 have each followed the last within 30 seconds.
LONGEST_CHAIN, CHAIN_GAP = 29, 32
MOST_IN_A_REPLY = 10
LONGEST_PACE = 1200  # Seconds for the longest text, at the slowest pace.


def number_of(address: str) -> str:
    return address.removeprefix(WHATSAPP)


def rest_left(limits: Limits, notes: Notes, now: float) -> float:
    """Seconds until this phone may be texted again."""
    return max(0, notes.replied_at + CHAIN_GAP - now) if limits.on and notes.chain >= LONGEST_CHAIN else 0


@dataclass(frozen=True, slots=True)
class Claim:
    """A text that one sender holds the lease on."""

    letter: Letter
    body: str


class Outgoing:
    def __init__(self, service: Service, starting: tuple[str, ...] = ("",), *, billed: bool = True) -> None:
        """It claims the addresses that start so, unless they are another transport's."""
        self._service, self._settings, self._starting = service, service.settings, starting
        self._billed = billed

    def reply(
        self, tx: Tx, contact: Contact, reply: Letter, *, late: bool = False, saved: StoredRoom | None = None
    ) -> list[str]:
        """The texts for a webhook's answer: whatever was waiting for this phone, then the reply.

        `saved` is their room, if it is at hand.
        """
        now = self._service.clock()
        parts = [part for part, _ in gsm.in_parts(reply.news)]
        if (rest := rest_left(self._service.limits, contact.notes, now)) or late:
            for part in parts:
                held = Letter(reply.room_id, reply.player, reply.address, reply.via, part, queued_at=now)
                held.segments, held.not_before = gsm.segments(part), now + rest
                if saved:
                    _set_the_prompt_apart(held, saved)
                outbox.add(tx, held)
            return []
        waiting = [
            old for old in outbox.pending(tx, reply.address) if not old.leased or old.not_before <= now
        ]
        outbox.remove(tx, waiting)
        sending.drop_stale_prompts(self._service, tx, waiting, saved)
        news = gsm.fold(reply.news)
        said = [words for old in waiting for words in (old.news, old.prompt) if words not in news]
        bodies = _packed([*said, *parts])[-MOST_IN_A_REPLY:]
        return [body for text in bodies if (body := self._stamp(tx, contact, reply, text))]

    def farewell(self, tx: Tx, contact: Contact) -> list[str]:
        """The one text that follows an opt-out. It cannot wait in the outbox, which is closed to them."""
        now, body = self._service.clock(), notice("opted_out", TEXT)
        used = count_for_the_day(tx, "segments", 1, now)
        if self._service.limits.on and used > self._settings.sms_per_day:
            return []
        add_to_bill(tx, contact.room_id, 1, now)
        return [body]

    def next_address(self, tx: Tx) -> str | None:
        among = self._service.transport_for("").addresses._replace(starting=self._starting)
        return outbox.next_address(tx, self._service.clock(), among)

    def claim(self, tx: Tx) -> Claim | float:
        """Lease the next text. Otherwise, the seconds until it is worth asking again."""
        now, paced = self._service.clock(), self._service.limits.on
        if self.next_address(tx) is None:
            return 1
        free_at = counters.add(tx, "pace", 0, now)  # Its lock has the senders of all servers take turns.
        if now < free_at < now + LONGEST_PACE:  # Anything later was written before the clock was set back.
            return min(free_at - now, 1)
        address = self.next_address(tx)
        claim = self._claim_for(tx, address, now) if address else None
        if claim and paced:
            seconds = gsm.segments(claim.body) / self._settings.sms_per_second
            counters.add(tx, "pace", now + seconds - free_at, now)
        return claim or 0

    def hold_all(self, tx: Tx, until: float) -> None:
        now = self._service.clock()
        counters.add(tx, "pace", max(0, until - counters.add(tx, "pace", 0, now)), now)

    def _claim_for(self, tx: Tx, address: str, now: float) -> Claim | None:
        contact = phones.contact(tx, number_of(address), lock=True)
        letters = outbox.pending(tx, address)
        if not letters:
            return None
        first = letters[0]
        lapsed = (
            contact and address.startswith(WHATSAPP) and now > contact.notes.whatsapp_at + WHATSAPP_WINDOW
        )
        if contact is None or lapsed or phones.has_opted_out(tx, address):
            outbox.remove(tx, letters)
            return None
        if rest := rest_left(self._service.limits, contact.notes, now):
            sending.put_back(tx, first, now + rest)
            return None
        sending.drop_stale_prompts(self._service, tx, letters)
        sending.gather(tx, letters, " ", lambda body: len(body) <= gsm.LONGEST_TEXT)
        # One that has been tried is paid for, and goes again by itself.
        body = first.body if first.attempts else self._stamp(tx, contact, first, first.body)
        if not body:
            outbox.remove(tx, [first])
            return None
        if body != first.body:
            first.news, first.prompt = body, ""
        sending.lease(tx, first, now)
        return Claim(first, body)

    def _stamp(self, tx: Tx, contact: Contact, letter: Letter, body: str) -> str:
        """Count a text against every budget. At the cap it becomes the one notice, or nothing."""
        now, notes, limits = self._service.clock(), contact.notes, self._service.limits
        if not body:
            return ""
        chain = notes.chain + 1 if now < notes.replied_at + CHAIN_GAP else 1
        if limits.on and chain == LONGEST_CHAIN:
            body = _with(body, notice("slow_down", TEXT))
        if not notes.told_keywords:
            body = _with(body, notice("carrier_notice", TEXT))
        if limits.on:
            body = self._within_cap(tx, contact, body, now)
        if body:
            notes.chain, notes.replied_at, notes.told_keywords = chain, now, True
            phones.save(tx, contact)
            if self._billed:
                add_to_bill(tx, letter.room_id, gsm.segments(body), now)
        return body

    def _within_cap(self, tx: Tx, contact: Contact, body: str, now: float) -> str:
        day, cap = int(now // DAY), self._settings.sms_per_day
        used = count_for_the_day(tx, "segments", 0, now)
        if contact.notes.capped_on == day:
            return ""
        # The last of the day's segments are kept for telling each player.
        after = used + gsm.segments(body)
        if after > cap // 2 and after + min(phones.count_seated(tx, (TEXT, CALL)), cap // 2) > cap:
            contact.notes.capped_on, body = day, self._cap_notice(tx, contact)
            phones.save(tx, contact)
            if used + gsm.segments(body) > cap:
                return ""
        count_for_the_day(tx, "segments", gsm.segments(body), now)
        return body

    def _cap_notice(self, tx: Tx, contact: Contact) -> str:
        saved, base = self._service.glance(tx, contact.room_id), links.base_url(self._service.settings)
        seat = phones.seat(tx, saved.row.id, contact.number) if saved else None
        if saved is None or seat is None:
            return notice("capped_stranger", TEXT, link=base)
        token = links.new_token()
        tokens.add(tx, token, tokens.Grant(seat.room_id, seat.player, seat.key))
        return notice("capped", TEXT, link=links.link(base, saved.row.code, token))


def add_to_bill(tx: Tx, room_id: int | None, segments: int, now: float) -> None:
    if room_id:
        counters.bump(tx, bill_of(room_id), segments, now, room_id=room_id)


def _set_the_prompt_apart(reply: Letter, saved: StoredRoom) -> None:
    """A reply that has to wait may outlast the prompt at its end, which can then be dropped."""
    room, voice = saved.room, saved.renderer
    if (player := room.find(reply.player)) and (asked := voice.prompt(player)):
        prompt = gsm.fold(voice.written(asked, player))
        if reply.news.endswith(prompt):
            reply.news, reply.prompt = reply.news.removesuffix(prompt).rstrip(), prompt
            reply.wait, reply.waited = room.waits, player in waiting_on(room)


def _with(body: str, addition: str) -> str:
    return f"{body} {addition}" if len(body) + len(addition) < gsm.LONGEST_TEXT else body


def _packed(sentences: list[str]) -> list[str]:
    bodies: list[str] = []
    for words in filter(None, sentences):
        if bodies and len(bodies[-1]) + len(words) < gsm.LONGEST_TEXT:
            bodies[-1] += f" {words}"
        else:
            bodies.append(words)
    return bodies
