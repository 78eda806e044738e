"""Numbers that all servers share, such as budgets. Each starts again from 0 when it expires."""

from sqlalchemy import delete

from host.store.database import Plain, Tx
from host.store.schema import counters

NEVER = 1e18
_GET = Plain("SELECT value FROM counters WHERE name = :name AND expires_at > :now")
_ADD = Plain(
    "INSERT INTO counters (name, room_id, value, expires_at) VALUES (:name, :room_id, :amount, :expires_at)"
    " ON CONFLICT (name) DO UPDATE SET"
    " value = CASE WHEN counters.expires_at > :now THEN counters.value + :amount ELSE :amount END,"
    " expires_at = CASE WHEN counters.expires_at > :now THEN counters.expires_at ELSE :expires_at END"
)


def get(tx: Tx, name: str, now: float) -> float:
    return next((float(value) for (value,) in tx.plain(_GET, {"name": name, "now": now})), 0.0)


def add(
    tx: Tx, name: str, amount: float, now: float, *, expires_at: float = NEVER, room_id: int | None = None
) -> float:
    """The new value. The row stays locked until the transaction ends."""
    bump(tx, name, amount, now, expires_at=expires_at, room_id=room_id)
    return get(tx, name, now)


def bump(
    tx: Tx, name: str, amount: float, now: float, *, expires_at: float = NEVER, room_id: int | None = None
) -> None:
    values = {"name": name, "room_id": room_id, "amount": float(amount), "expires_at": expires_at, "now": now}
    tx.plain(_ADD, values)


def forget(tx: Tx, now: float) -> None:
    tx.run(delete(counters).where(counters.c.expires_at <= now))
