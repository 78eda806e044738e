"""What became of the texts that were sent. Twilio's reports come out of order, twice or never."""

from dataclasses import dataclass

from sqlalchemy import delete, select, text, update

from host.store.database import Tx
from host.store.schema import deliveries

_PROGRESS = {"accepted": 1, "queued": 1, "sending": 2, "sent": 3, "delivered": 4, "read": 5}
_PROGRESS |= {"undelivered": 4, "failed": 4}
_ENSURE = text(
    "INSERT INTO deliveries (sid, status, address, via, body, at) VALUES (:sid, '', '', '', '', :now)"
    " ON CONFLICT DO NOTHING"
)


@dataclass(frozen=True, slots=True)
class Delivery:
    sid: str
    room_id: int | None
    status: str
    address: str  # Empty for a TwiML reply, which Twilio numbers itself.
    via: str
    body: str
    at: float


def find(tx: Tx, sid: str) -> Delivery | None:
    row = tx.row(select(deliveries).where(deliveries.c.sid == sid).with_for_update())
    return Delivery(*row) if row else None


def record(tx: Tx, sent: Delivery) -> None:
    """Note a text that Twilio took. Its first report may have come already."""
    advance(tx, sent.sid, sent.status, sent.at)
    known = {"room_id": sent.room_id, "address": sent.address, "via": sent.via, "body": sent.body}
    tx.run(update(deliveries).where(deliveries.c.sid == sent.sid), known)


def advance(tx: Tx, sid: str, status: str, now: float) -> Delivery | None:
    """The text, if this status is news. A final one stands."""
    tx.run(_ENSURE, {"sid": sid, "now": now})
    before = find(tx, sid)
    if before is None or _PROGRESS.get(status, 0) <= _PROGRESS.get(before.status, 0):
        return None
    tx.run(update(deliveries).where(deliveries.c.sid == sid), {"status": status})
    return before


def forget(tx: Tx, before: float) -> None:
    tx.run(delete(deliveries).where(deliveries.c.at < before))
