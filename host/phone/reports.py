"""Twilio's reports on outgoing texts."""

from collections.abc import Mapping

import msgspec

from host.phone import failures, gsm
from host.phone.outgoing import number_of
from host.service import Service
from host.service.sending import GIVE_UP_SECONDS
from host.store import answers, deliveries, outbox, phones
from host.store.database import Tx
from host.store.deliveries import Delivery
from host.store.outbox import Letter


def take(service: Service, tx: Tx, form: Mapping[str, str], reply: str) -> None:
    """`reply` names a text that rode in a webhook's answer, as `reply_name` does."""
    status, now = form.get("MessageStatus", ""), service.clock()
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
            failures.note_failure(service, tx, sent.address or form.get("To", ""), code)


def reply_name(sid: str, part: int) -> str:
    """Twilio numbers such a text itself, so its reports can be traced only by the message that it answered."""
    return f"{sid}.{part}"


def _letter_for(tx: Tx, sent: Delivery, form: Mapping[str, str], reply: str) -> Letter | None:
    if sent.body:
        return Letter(sent.room_id, None, sent.address, sent.via, sent.body, queued_at=sent.at)
    sid, address = reply.rpartition(".")[0], form.get("To", "")
    contact = phones.contact(tx, number_of(address))
    bodies = msgspec.json.decode(answers.find(tx, sid) or b"[]", type=list[str])
    for part, body in enumerate(bodies):
        if contact and reply == reply_name(sid, part):
            return Letter(contact.room_id, None, address, form.get("From", ""), body, queued_at=sent.at)
    return None
