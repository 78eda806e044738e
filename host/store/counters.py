"""Numbers that all servers share, such as budgets. Each starts again from 0 when it expires."""

from sqlalchemy import bindparam, delete, select, text

from host.store.database import Tx
from host.store.schema import counters

NEVER = 1e18
_GET = select(counters.c.value).where(
    counters.c.name == bindparam("name"), counters.c.expires_at > bindparam("now")
)
_ADD = text(
    "INSERT INTO counters (name, room_id, value, expires_at) VALUES (:name, :room_id, :amount, :expires_at)"
    " ON CONFLICT (name) DO UPDATE SET"
    " value = CASE WHEN counters.expires_at > :now THEN counters.value + :amount ELSE :amount END,"
    " expires_at = CASE WHEN counters.expires_at > :now THEN counters.expires_at ELSE :expires_at END"
)


def get(tx: Tx, name: str, now: float) -> float:
    return float(tx.value(_GET, {"name": name, "now": now}) or 0)


def add(
    tx: Tx, name: str, amount: float, now: float, *, expires_at: float = NEVER, room_id: int | None = None
) -> float:
    """The new value. The row stays locked until the transaction ends."""
    values = {"name": name, "room_id": room_id, "amount": float(amount), "expires_at": expires_at}
    tx.run(_ADD, {**values, "now": now})
    return get(tx, name, now)


def forget(tx: Tx, now: float) -> None:
    tx.run(delete(counters).where(counters.c.expires_at <= now))
