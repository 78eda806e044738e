"""Incoming texts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import msgspec

from host.phone import failures, gsm, reports
from host.phone.outgoing import WHATSAPP, Outgoing, add_to_bill, number_of
from host.rules.media import TEXT
from host.service import Service
from host.service.once import Answer, once
from host.service.phone_session import Phone, PhoneSession, read_ahead
from host.service.voice_notes import Note, answer_note
from host.settings import TwilioAccount
from host.store import phones
from host.store.database import Tx
from host.store.outbox import Letter
from host.talk.conversation import Reading
from host.talk.hearing import consent
from host.talk.hearing.message import MAX_MESSAGE, Message, parse
from host.talk.hearing.names import OPT_OUT
from host.talk.script import SCRIPTS
from host.talk.telling.renderer import notice

_BODIES = msgspec.json.Decoder(list[str])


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
        return self._service.hear(self.receiving(form, asked_at, note, late=late))

    def receiving(
        self, form: Mapping[str, str], asked_at: str, note: Note | None = None, *, late: bool = False
    ) -> Callable[[Tx], list[str]]:
        """What `receive` does in its transaction. A long text is read first, which may take a while."""
        phone = self.phone_of(form, asked_at)
        text = note.text if note else form.get("Body", "")
        reading = read_ahead(self._service, phone.number, text)
        incoming = _Incoming(phone, form, note, parse(text[:MAX_MESSAGE]), reading, late)
        return lambda tx: self._receive(tx, incoming)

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
        saved = session.visit.saved if session.visit else None
        return (
            self._outgoing.reply(tx, session.contact, letter, late=incoming.late, saved=saved)
            if reply
            else []
        )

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
        reply = answer_note(session, session.hear, note, TEXT) if note else session.hear(text)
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
        self._service.store.write(lambda tx: reports.take(self._service, tx, form, reply))
