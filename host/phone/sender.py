"""Sends the outbox through Twilio's REST API, outside any transaction."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from host.phone import failures
from host.phone.client import client_for
from host.phone.outgoing import WHATSAPP, Claim, Outgoing
from host.service import Service, sending
from host.settings import TwilioAccount
from host.store import deliveries, outbox, troubles
from host.store.database import Tx

THREADS = 3
VALID_SECONDS = 600  # In Twilio's own queue, whose default is ten hours.
# How Twilio's own start. Any other is of a transport that is gone, and its texts wait for that.
_ADDRESSES = (*"+0123456789", WHATSAPP, "messenger:", "rcs:", "client:", "sip:")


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

    def wake(self) -> None:
        for wake in self._service.on_texts:
            wake()

    def run(self, stop: threading.Event) -> None:
        sending.repeat(self._service, "Twilio", partial(self.send_next, lambda: not stop.is_set()), stop)

    def send_next(self, goes_on: Callable[[], bool] = lambda: False) -> float:
        """Send one text if any is due, or more. Returns the seconds until it is worth trying again."""
        store = self._service.store
        if store.read(self._outgoing.next_address) is None:
            return 0.5
        claim = store.write(self._outgoing.claim)
        while isinstance(claim, Claim):
            outcome = self._send(claim)
            # On PostgreSQL, the locks of both could deadlock with a webhook's.
            if not (outcome.sid and goes_on()) or store.shared:
                store.write(partial(self._settle, claim, outcome))
                return 0
            claim = self._settle_and_claim(partial(self._settle, claim, outcome))
        return claim

    def _settle_and_claim(self, settle: Callable[[Tx], None]) -> Claim | float:
        """In one commit."""

        def both(tx: Tx) -> Claim | float:
            settle(tx)
            return self._outgoing.claim(tx)

        try:
            return self._service.store.write(both)
        except Exception:  # The next text's trouble must not have this one sent again.
            self._service.store.write(settle)
            raise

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

    def _settle(self, claim: Claim, outcome: Outcome, tx: Tx) -> None:
        letter, now = claim.letter, self._service.clock()
        passing = sending.is_passing(outcome.status) or outcome.code in failures.LATER
        if outcome.sid:
            outbox.remove(tx, [letter])
            to = (letter.address, letter.via)
            sent = deliveries.Delivery(
                outcome.sid, letter.room_id, "queued", *to, claim.body, letter.queued_at
            )
            deliveries.record(tx, sent)
            if troubles.of(tx, troubles.TWILIO) in failures.MENDED_ONCE_ACCEPTED:
                failures.tell_owner(tx, "")
        elif outcome.unanswered and not sending.may_try_again_unanswered(tx, letter, now):
            failures.tell_owner(tx, failures.SLOW)
            outbox.remove(tx, [letter])
        elif passing and now < letter.queued_at + sending.GIVE_UP_SECONDS:
            until = rested_at = now + sending.back_off(letter)
            if outcome.code in failures.LATER:
                until = failures.next_try(tx, letter, outcome.code, now)
            if outcome.status == 429:  # That is about the whole account, so every phone waits.
                self._outgoing.hold_all(tx, rested_at)
            elif outcome.code not in failures.LATER and letter.attempts >= 3:
                failures.tell_owner(tx, failures.UNREACHABLE)
            sending.put_back(tx, letter, until)
        else:
            failures.note_failure(self._service, tx, letter.address, outcome.code)
            outbox.remove(tx, [letter])
