"""The personal bests of phones and chats. Each is a number under a hash, and goes a year after it was set."""

from collections.abc import Iterable, Mapping

from host.store.database import Plain, Tx
from host.store.tokens import digest

DAY, KEPT_DAYS = 86400, 365
_RAISE = Plain(
    "INSERT INTO counters (name, value, expires_at) VALUES (:name, :score, :expires_at) ON CONFLICT (name)"
    " DO UPDATE SET value = excluded.value, expires_at = excluded.expires_at WHERE counters.value < excluded.value"
)


def _key(number: str, name: str) -> str:
    return f"best {digest(f'{name}/{number}')}"


def of(tx: Tx, number: str, names: Iterable[str]) -> dict[str, int]:
    wanted = {_key(number, name): name for name in names}
    found = tx.among("SELECT name, value FROM counters WHERE name IN ({})", list(wanted))
    return {wanted[key]: int(score) for key, score in found}


def keep(tx: Tx, number: str, scores: Mapping[str, int], now: float) -> None:
    """A lower score changes nothing."""
    expires_at = float((now // DAY + KEPT_DAYS) * DAY)
    for name, score in scores.items():
        tx.plain(_RAISE, {"name": _key(number, name), "score": float(score), "expires_at": expires_at})
