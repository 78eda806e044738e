"""Incoming texts, and Twilio's reports on outgoing ones."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from host.phone import failures, gsm
from host.phone.outgoing import WHATSAPP, Outgoing, add_to_bill, number_of
from host.phone.sender import GIVE_UP_SECONDS
from host.rules.media import TEXT
from host.rules.moves import Sender
from host.service import Service
from host.service.once import Answer, once
from host.service.phone_session import Phone, PhoneSession, seat_of
from host.service.reading_ahead import is_long
from host.service.recordings import read_back
from host.settings import TwilioAccount
from host.store import answers, deliveries, outbox, phones
from host.store.database import Tx
from host.store.deliveries import Delivery
from host.store.outbox import Letter
from host.talk.conversation import Reading, Speech
from host.talk.hearing import consent
from host.talk.hearing.message import MAX_MESSAGE, Message, parse
from host.talk.hearing.names import OPT_OUT
from host.talk.script import SCRIPTS
from host.talk.telling.renderer import notice
from voice.errors import VoiceError

_BODIES = msgspec.json.Decoder(list[str])


@dataclass(frozen=True, slots=True)
class Note:
    """What came of a voice note. With neither words nor trouble, it gets no answer."""

    text: str = ""
    turn: int | None = None
    trouble: str = ""


@dataclass(frozen=True, slots=True)
class _Incoming:
    phone: Phone
    form: Mapping[str, str]
    note: Note | None
    message: Message
    reading: Reading | None
    late: bool


class Texts:
    def __init__(self, service: Service, account: TwilioAccount) -> None:
        self._service, self._account, self._outgoing = service, account, Outgoing(service)

    def phone_of(self, form: Mapping[str, str], asked_at: str) -> Phone:
        address = form["From"]
        via = form.get("To") or (WHATSAPP if address.startswith(WHATSAPP) else "") + self._account.number
        secret = f"{self._account.token}/{number_of(address)}"
        return Phone(number_of(address), TEXT, address, via, secret=secret, asked_at=asked_at)

    def receive(
        self, form: Mapping[str, str], asked_at: str = "", note: Note | None = None, *, late: bool = False
    ) -> list[str]:
        """The texts to answer with. `late` means that the webhook has had its answer."""
        phone = self.phone_of(form, asked_at)
        text = note.text if note else form.get("Body", "")
        incoming = _Incoming(
            phone, form, note, parse(text[:MAX_MESSAGE]), self._read_ahead(phone, text), late
        )
        return self._service.hear(lambda tx: self._receive(tx, incoming))

    def _read_ahead(self, phone: Phone, text: str) -> Reading | None:
        found = is_long(text) and self._service.store.read(
            lambda tx: seat_of(self._service, tx, phone.number)
        )
        if found:
            with suppress(VoiceError):  # A text cannot be refused for now, so the transaction reads it.
                return self._service.ahead.read(found[0], Sender(found[1]), text)
        return None

    def _receive(self, tx: Tx, incoming: _Incoming) -> list[str]:
        session, sid = PhoneSession(self._service, tx, incoming.phone), incoming.form.get("MessageSid", "")
        return _BODIES.decode(once(self._service, tx, sid, lambda: self._take(tx, session, incoming)))

    def _take(self, tx: Tx, session: PhoneSession, incoming: _Incoming) -> Answer:
        now = self._service.clock()
        if incoming.phone.address.startswith(WHATSAPP):
            session.contact.notes.whatsapp_at = now
            phones.save(tx, session.contact)
        if session.visit:
            session.visit.read_ahead = incoming.reading
        bodies = (self._stop if self._asks_to_stop(session, incoming) else self._reply)(tx, session, incoming)
        add_to_bill(tx, session.contact.room_id, gsm.segments(incoming.form.get("Body", "")), now)
        return Answer(msgspec.json.encode(bodies), session.visit)

    @property
    def _guessing(self) -> bool:
        return not self._service.senses.is_ready

    def _asks_to_stop(self, session: PhoneSession, incoming: _Incoming) -> bool:
        things, others = list[str](), list[str]()
        if session.visit and session.player:
            room = session.visit.room
            things = SCRIPTS[room.game].writes_about(room, session.player) if room.running else []
            others = [other.name for other in room.seated if other is not session.player]
        flagged = incoming.form.get("OptOutType") == "STOP"
        return flagged or consent.asks_to_stop(
            incoming.message, things=things, others=others, guessing=self._guessing
        )

    def _stop(self, tx: Tx, session: PhoneSession, incoming: _Incoming) -> list[str]:
        """Twilio confirms its own keywords by SMS. Any other request is confirmed here, once."""
        address, form = incoming.phone.address, incoming.form
        by_keyword = form.get("Body", "").strip().lower() in OPT_OUT and not address.startswith(WHATSAPP)
        confirmed = by_keyword or form.get("OptOutType") == "STOP" or phones.has_opted_out(tx, address)
        failures.opt_out(session, tx, address)
        return [] if confirmed else self._outgoing.farewell(tx, session.contact)

    def _reply(self, tx: Tx, session: PhoneSession, incoming: _Incoming) -> list[str]:
        phone, reply = incoming.phone, self._answer(tx, session, incoming)
        if session.wants_silence:
            return self._stop(tx, session, incoming)
        letter = Letter(
            session.contact.room_id,
            session.seat.player if session.seat else None,
            phone.address,
            phone.via,
            reply,
        )
        return self._outgoing.reply(tx, session.contact, letter, late=incoming.late) if reply else []

    def _answer(self, tx: Tx, session: PhoneSession, incoming: _Incoming) -> str:
        phone, form, text = incoming.phone, incoming.form, incoming.form.get("Body", "")
        if phones.has_opted_out(tx, phone.address):
            if form.get("OptOutType") != "START" and not consent.asks_to_start(incoming.message):
                return ""
            phones.opt_in(tx, phone.address)
            phones.save(tx, session.contact)
            return notice(
                "ask_back" if session.player and session.player.status == "left" else "welcome_back", TEXT
            )
        has_a_picture = not text.strip() and form.get("NumMedia", "0") != "0"
        note = incoming.note or (Note() if has_a_picture else None)
        was_seated = session.is_seated
        reply = _answer_note(session, note) if note else session.hear(text)
        if "STOP" not in reply and consent.may_ask_to_stop(
            incoming.message, was_a_move=session.understood, guessing=self._guessing
        ):
            reply = f"{reply} {notice('how_to_stop', 'text')}".strip()
        if not reply or was_seated or session.is_seated:
            return reply
        of_a_limit = bool(session.refusal and session.refusal.code.startswith("too_many"))
        limits, now = self._service.limits, self._service.clock()
        return reply if limits.may_answer_stranger(tx, phone.number, now, of_a_limit=of_a_limit) else ""

    def report(self, form: Mapping[str, str], reply: str = "") -> None:
        """`reply` names a text that rode in a webhook's answer, as `reply_name` does."""
        self._service.store.write(lambda tx: self._report(tx, form, reply))

    def _report(self, tx: Tx, form: Mapping[str, str], reply: str) -> None:
        status, now = form.get("MessageStatus", ""), self._service.clock()
        sent = deliveries.advance(tx, form["MessageSid"], status, now)
        if sent is None:
            return
        error = form.get("ErrorCode", "")
        code = int(error) if error.isascii() and error.isdecimal() and len(error) < 9 else None
        if status in ("delivered", "read"):
            failures.tell_owner(tx, "")
        elif status in ("failed", "undelivered"):
            again = _letter_for(tx, sent, form, reply) if code in failures.LATER else None
            if again and now < again.queued_at + GIVE_UP_SECONDS:
                # Its prompt may have gone stale, but a player who was never told is worse off.
                again.segments = gsm.segments(again.news)
                again.not_before = failures.next_try(tx, again, code or 0, now)
                outbox.add(tx, again)
            else:
                failures.note_failure(self._service, tx, sent.address or form.get("To", ""), code)


def reply_name(sid: str, part: int) -> str:
    """Twilio numbers such a text itself, so its reports can be traced only by the message that it answered."""
    return f"{sid}.{part}"


def _letter_for(tx: Tx, sent: Delivery, form: Mapping[str, str], reply: str) -> Letter | None:
    if sent.body:
        return Letter(sent.room_id, None, sent.address, sent.via, sent.body, queued_at=sent.at)
    sid, address = reply.rpartition(".")[0], form.get("To", "")
    contact, bodies = phones.contact(tx, number_of(address)), _BODIES.decode(answers.find(tx, sid) or b"[]")
    for part, body in enumerate(bodies):
        if contact and reply == reply_name(sid, part):
            return Letter(contact.room_id, None, address, form.get("From", ""), body, queued_at=sent.at)
    return None


def _answer_note(session: PhoneSession, note: Note) -> str:
    """Unlike typed chatter, a note is always answered: its sender cannot see how it came out."""
    if not note.text:
        return note.trouble
    reply = session.hear(note.text, None if note.turn is None else Speech(note.turn))
    return f"{read_back(note.text, session.visit, TEXT)} {reply}".strip()
