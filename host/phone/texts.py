"""Incoming texts, and Twilio's reports on outgoing ones."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from host.door import Door, Phone
from host.phone import failures
from host.phone.post import WHATSAPP, Post, add_to_bill, number_of
from host.service import Service
from host.settings import TwilioAccount
from host.store import answers, deliveries, outbox, phones
from host.store.database import Tx
from host.store.outbox import Letter
from host.talk.conversation import Speech
from host.talk.hearing.names import OPT_IN, OPT_OUT
from host.talk.telling import gsm
from host.talk.telling.voice import notice
from scenarios.rude import mask

QUOTED = 60  # Characters of a voice note that are read back.
_BODIES = msgspec.json.Decoder(list[str])


@dataclass(frozen=True, slots=True)
class Note:
    """What came of a voice note. With neither words nor trouble, it gets no answer."""

    text: str = ""
    turn: int | None = None
    trouble: str = ""


class Texts:
    def __init__(self, service: Service, account: TwilioAccount) -> None:
        self._service, self._account, self._post = service, account, Post(service)

    def phone_of(self, form: Mapping[str, str], asked_at: str) -> Phone:
        address = form["From"]
        via = form.get("To") or (WHATSAPP if address.startswith(WHATSAPP) else "") + self._account.number
        secret = f"{self._account.token}/{number_of(address)}"
        return Phone(number_of(address), "text", address, via, secret=secret, asked_at=asked_at)

    def receive(
        self, form: Mapping[str, str], asked_at: str = "", note: Note | None = None, *, late: bool = False
    ) -> list[str]:
        """The texts to answer with. `late` means that the webhook has had its answer."""
        phone = self.phone_of(form, asked_at)
        return self._service.store.write(lambda tx: self._receive(tx, phone, form, note, late=late))

    def _receive(
        self, tx: Tx, phone: Phone, form: Mapping[str, str], note: Note | None, *, late: bool
    ) -> list[str]:
        door, now = Door(self._service, tx, phone), self._service.clock()
        sid = form.get("MessageSid", "")
        if sid and (answer := answers.find(tx, sid)):
            return _BODIES.decode(answer)
        if phone.address.startswith(WHATSAPP):
            door.contact.notes.whatsapp_at = now
            phones.save(tx, door.contact)
        text = form.get("Body", "")
        has_a_picture = not text.strip() and form.get("NumMedia", "0") != "0"
        note = note or (Note() if has_a_picture else None)
        reply = self._answer(tx, door, phone, text, form.get("OptOutType", ""), note)
        room_id = door.contact.room_id
        add_to_bill(tx, room_id, gsm.segments(text), now)
        letter = Letter(room_id, door.seat.player if door.seat else None, phone.address, phone.via, reply)
        bodies = self._post.reply(tx, door.contact, letter, late=late) if reply else []
        # A link holds a token, which is never stored. Asking again gives the same one and changes nothing.
        if sid and not (door.visit and door.visit.gave_link):
            answers.add(tx, sid, msgspec.json.encode(bodies), now)
        return bodies

    def _answer(
        self, tx: Tx, door: Door, phone: Phone, text: str, opt_out_type: str, note: Note | None
    ) -> str:
        keyword = text.strip().rstrip(".!").lower()
        if opt_out_type == "STOP" or keyword in OPT_OUT:
            failures.opt_out(door, tx, phone.address)
            return ""
        if phones.has_opted_out(tx, phone.address):
            if opt_out_type != "START" and keyword not in OPT_IN:
                return ""
            phones.opt_in(tx, phone.address)
            phones.save(tx, door.contact)
            return notice(
                "ask_back" if door.player and door.player.status == "left" else "welcome_back", "text"
            )
        was_seated = door.is_seated
        reply = _answer_note(door, note) if note else door.hear(text)
        if not reply or was_seated or door.is_seated:
            return reply
        of_a_limit = bool(door.refusal and door.refusal.code.startswith("too_many"))
        limits, now = self._service.limits, self._service.clock()
        return reply if limits.may_answer_stranger(tx, phone.number, now, of_a_limit=of_a_limit) else ""

    def report(self, form: Mapping[str, str]) -> None:
        self._service.store.write(lambda tx: self._report(tx, form))

    def _report(self, tx: Tx, form: Mapping[str, str]) -> None:
        status, now = form.get("MessageStatus", ""), self._service.clock()
        sent = deliveries.advance(tx, form["MessageSid"], status, now)
        if sent is None:
            return
        error = form.get("ErrorCode", "")
        code = int(error) if error.isascii() and error.isdecimal() and len(error) < 9 else None
        if status in ("delivered", "read"):
            failures.tell_owner(tx, "")
        elif status in ("failed", "undelivered") and code in failures.LATER and sent.body:
            # Its prompt may have gone stale, but a player who was never told is worse off.
            again = Letter(sent.room_id, None, sent.address, sent.via, sent.body, queued_at=now)
            again.segments, again.not_before = gsm.segments(sent.body), now + failures.LATER[code or 0]
            outbox.add(tx, again)
        elif status in ("failed", "undelivered"):
            failures.note_failure(self._service, tx, sent.address or form.get("To", ""), code)


def _answer_note(door: Door, note: Note) -> str:
    """Unlike typed chatter, a note is always answered: its sender cannot see how it came out."""
    if not note.text:
        return note.trouble
    reply = door.hear(note.text, None if note.turn is None else Speech(note.turn))
    quoted = textwrap.shorten(note.text, QUOTED, placeholder="...")
    quoted = mask(quoted) if door.visit and door.visit.room.options.family else quoted
    return f"{notice('heard', 'text', text=quoted)} {reply}".strip()
