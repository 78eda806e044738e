"""What became of the texts that were sent. Twilio's reports come out of order, twice or never."""

from dataclasses import dataclass

from sqlalchemy import delete

from host.store.database import Plain, Tx
from host.store.schema import deliveries

_PROGRESS = {"accepted": 1, "queued": 1, "sending": 2, "sent": 3, "delivered": 4, "read": 5}
_PROGRESS |= {"undelivered": 4, "failed": 4}
_ENSURE = Plain(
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


_FIND = Plain(f"SELECT {', '.join(Delivery.__slots__)} FROM deliveries WHERE sid = :sid", locks=True)
_STATUS = Plain("UPDATE deliveries SET status = :status WHERE sid = :sid")
_SENT = Plain(
    f"INSERT INTO deliveries ({', '.join(Delivery.__slots__)}) VALUES (:{', :'.join(Delivery.__slots__)})"
    " ON CONFLICT (sid) DO UPDATE SET room_id = :room_id, address = :address, via = :via, body = :body"
)


def find(tx: Tx, sid: str) -> Delivery | None:
    return next((Delivery(*row) for row in tx.plain(_FIND, {"sid": sid})), None)


def record(tx: Tx, sent: Delivery) -> None:
    """Note a text that Twilio took. Its first report may have come already, and then stands."""
    tx.plain(_SENT, {name: getattr(sent, name) for name in Delivery.__slots__})


def advance(tx: Tx, sid: str, status: str, now: float) -> Delivery | None:
    """The text, if this status is news. A final one stands."""
    tx.plain(_ENSURE, {"sid": sid, "now": now})
    before = find(tx, sid)
    if before is None or _PROGRESS.get(status, 0) <= _PROGRESS.get(before.status, 0):
        return None
    tx.plain(_STATUS, {"sid": sid, "status": status})
    return before


def forget(tx: Tx, before: float) -> None:
    tx.run(delete(deliveries).where(deliveries.c.at < before))
