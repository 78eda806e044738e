"""Calls. A caller is always inside a Gather, and each result, even silence, brings them the news."""

import re
from collections.abc import Mapping

from twilio.twiml.voice_response import VoiceResponse

from host.phone import call_exchange, gathers
from host.phone.call_meter import CallMeter
from host.rules.media import CALL
from host.service import Service
from host.service.once import Answer, once
from host.service.phone_session import Phone, PhoneSession
from host.settings import TwilioAccount
from host.store import phones
from host.store.database import Tx
from host.store.phones import OnCall
from host.talk.telling.renderer import notice

ENDED = ("completed", "busy", "failed", "no-answer", "canceled")
# "Anonymous", "restricted" and the like, spelt on a keypad.
_WITHHELD = ("+266696687", "+7378742833", "+86282452253", "+2562533", "+8656696")


class Calls:
    def __init__(self, service: Service, account: TwilioAccount) -> None:
        self._service, self._account = service, account

    def answer(self, form: Mapping[str, str], turn: str, asked_at: str = "") -> str:
        """The TwiML for one request of a call. `turn` is the same only in a repeat of that request."""
        if form.get("CallStatus") in ENDED:
            self.hang_up(form)
            return str(VoiceResponse())
        return self._service.hear(lambda tx: self._answer(tx, form, turn, asked_at))

    def hang_up(self, form: Mapping[str, str]) -> None:
        self._service.store.write(lambda tx: self._hang_up(tx, form))

    def _phone(self, form: Mapping[str, str], asked_at: str = "") -> Phone:
        number = form.get("From", "")
        if number in _WITHHELD or not re.fullmatch(r"\+[0-9]{7,15}", number):
            number = f"call:{form.get('CallSid', '')}"
        via, secret = form.get("To") or self._account.number, f"{self._account.token}/{number}"
        return Phone(number, CALL, number, via, secret=secret, asked_at=asked_at)

    def _hang_up(self, tx: Tx, form: Mapping[str, str]) -> None:
        call = form.get("CallSid", "")
        phone = self._phone(form)
        session = PhoneSession(self._service, tx, phone)
        # The report of an earlier call may come after they have rung again.
        if session.contact.notes.call != call:
            return
        notes, duration = session.contact.notes, int(gathers.digits_in(form.get("CallDuration", ""))[:5] or 0)
        CallMeter(self._service, tx, session.contact).count(seconds=max(0, duration - notes.on_call.seconds))
        notes.call, notes.said, notes.on_call = "", "", OnCall()
        phones.save(tx, session.contact)
        call_exchange.step_away(session)

    def _answer(self, tx: Tx, form: Mapping[str, str], turn: str, asked_at: str) -> str:
        session = PhoneSession(self._service, tx, self._phone(form, asked_at))
        call, keys, speech = _said_in(form)
        key = turn and f"{call}/{turn}/{keys}/{speech}"
        return once(self._service, tx, key, lambda: self._exchange(tx, session, form)).decode()

    def _exchange(self, tx: Tx, session: PhoneSession, form: Mapping[str, str]) -> Answer:
        call, keys, speech = _said_in(form)
        if call in session.contact.notes.replaced_calls:
            return Answer(gathers.goodbye(notice("call_replaced", CALL)).encode(), None, worth_keeping=False)
        exchange = call_exchange.Exchange(self._service, tx, session)
        if session.contact.notes.call != call:
            if not exchange.pick_up(call, form.get("From", "")):
                return Answer(gathers.refusal().encode(), None, worth_keeping=False)
        elif form.get("ErrorCode") and not (keys or speech):  # By the fallback: an answer may have been lost.
            exchange.said, keys = [notice("lost_you", CALL)], "*"
        twiml = exchange.answer(keys, speech)
        phones.save(tx, session.contact)
        return Answer(twiml.encode(), session.visit, worth_keeping=any(exchange.said))


def _said_in(form: Mapping[str, str]) -> list[str]:
    return [form.get(name, "").strip() for name in ("CallSid", "Digits", "SpeechResult")]
