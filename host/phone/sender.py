"""Sends the outbox through Twilio's REST API, outside any transaction."""

import logging
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from host.phone import failures
from host.phone.client import client_for
from host.phone.outgoing import WHATSAPP, Claim, Outgoing
from host.service import Service
from host.settings import TwilioAccount
from host.store import counters, deliveries, notes, outbox
from host.store.database import Tx
from host.store.errors import StoreError

THREADS = 3
LONGEST_BACK_OFF = 10
GIVE_UP_SECONDS = 3600
MOST_UNANSWERED = 2  # Each may have arrived.
VALID_SECONDS = 600  # In Twilio's own queue, whose default is ten hours.
# How Twilio's own start. Any other is of a transport that is gone, and its texts wait for that.
_ADDRESSES = (*"+0123456789", WHATSAPP, "messenger:", "rcs:", "client:", "sip:")

log = logging.getLogger("partyhost")


@dataclass(frozen=True, slots=True)
class Outcome:
    sid: str = ""
    status: int = 0  # Of a refusal, over HTTP. 0 where Twilio never answered.
    code: int | None = None
    unanswered: bool = False  # It was sent, and Twilio may have taken it.


class Sender:
    def __init__(self, service: Service, account: TwilioAccount) -> None:
        self._service, self._account, self._outgoing = service, account, Outgoing(service, _ADDRESSES)
        self._local = threading.local()
        self._news = threading.Event()
        service.on_texts.append(self.wake)

    def wake(self) -> None:
        self._news.set()

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            pause = 1.0
            self._news.clear()
            try:
                with suppress(StoreError):  # The lease runs out, and the text goes again.
                    pause = self.send_next()
            except Exception:
                log.exception("The sender failed, and goes on.")
            if pause:
                self._news.wait(pause)

    def send_next(self) -> float:
        """Send one text if any is due. Returns the seconds until it is worth trying again."""
        store = self._service.store
        if store.read(self._outgoing.next_address) is None:
            return 0.5
        claim = store.write(self._outgoing.claim)
        if not isinstance(claim, Claim):
            return claim
        outcome = self._send(claim)
        store.write(lambda tx: self._settle(tx, claim, outcome))
        return 0

    def _send(self, claim: Claim) -> Outcome:
        from requests import ReadTimeout
        from twilio.base.exceptions import TwilioException, TwilioRestException

        if not hasattr(self._local, "client"):
            self._local.client = client_for(self._account)
        public_url = self._service.settings.public_url
        callback: dict[str, Any] = {"status_callback": f"{public_url}/twilio/status"} if public_url else {}
        try:
            message = self._local.client.messages.create(
                to=claim.letter.address,
                from_=claim.letter.via or self._account.number,
                body=claim.body,
                validity_period=VALID_SECONDS,
                **callback,
            )
        except TwilioRestException as refusal:
            return Outcome(status=refusal.status, code=refusal.code)
        except ReadTimeout:
            return Outcome(unanswered=True)
        except (TwilioException, OSError, ValueError):
            return Outcome()
        return Outcome(sid=str(message.sid))

    def _settle(self, tx: Tx, claim: Claim, outcome: Outcome) -> None:
        letter, now = claim.letter, self._service.clock()
        passing = outcome.status in (0, 408, 429) or outcome.status >= 500 or outcome.code in failures.LATER
        if outcome.sid:
            outbox.remove(tx, [letter])
            to = (letter.address, letter.via)
            sent = deliveries.Delivery(
                outcome.sid, letter.room_id, "queued", *to, claim.body, letter.queued_at
            )
            deliveries.record(tx, sent)
            if notes.get(tx, notes.TROUBLE) in failures.MENDED_ONCE_ACCEPTED:
                failures.tell_owner(tx, "")
        elif outcome.unanswered and _count_unanswered(tx, letter, now) >= MOST_UNANSWERED:
            failures.tell_owner(tx, failures.SLOW)
            outbox.remove(tx, [letter])
        elif passing and now < letter.queued_at + GIVE_UP_SECONDS:
            back_off = min(2.0 ** min(letter.attempts - 1, 8), LONGEST_BACK_OFF)
            letter.leased, letter.not_before = False, now + back_off
            if outcome.code in failures.LATER:
                letter.not_before = failures.next_try(tx, letter, outcome.code, now)
            if outcome.status == 429:  # That is about the whole account, so every phone waits.
                self._outgoing.hold_all(tx, now + back_off)
            elif outcome.code not in failures.LATER and letter.attempts >= 3:
                failures.tell_owner(tx, failures.UNREACHABLE)
            outbox.save(tx, letter)
        else:
            failures.note_failure(self._service, tx, letter.address, outcome.code)
            outbox.remove(tx, [letter])


def _count_unanswered(tx: Tx, letter: outbox.Letter, now: float) -> float:
    return counters.add(tx, f"unanswered/{letter.id}", 1, now, expires_at=now + GIVE_UP_SECONDS)
