"""Texts that are still to be sent. Each phone's go out in order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from sqlalchemy import delete, select

from host.store.database import Plain, Tx
from host.store.schema import outbox


@dataclass(slots=True)
class Letter:
    room_id: int | None
    player: int | None
    address: str
    via: str
    news: str
    prompt: str = ""
    wait: int = 0  # The room's count of waits when the prompt was worded.
    waited: bool = False  # The prompt stands only while its player is waited on.
    version: int = 0
    segments: int = 0  # Of those that Twilio sends, to tell how long its queue takes.
    queued_at: float = 0
    not_before: float = 0  # A sender's lease, or the end of a back-off.
    leased: bool = False
    attempts: int = 0
    id: int = 0

    @property
    def body(self) -> str:
        return f"{self.news} {self.prompt}".strip()


class Addresses(NamedTuple):
    """Some of the outbox's, by how they start."""

    starting: tuple[str, ...] = ("",)
    but_not: tuple[str, ...] = ()


EVERY_ADDRESS = Addresses()


_FIELDS = [name for name in Letter.__slots__ if name != "id"]
_NEXT = (
    "SELECT address FROM outbox WHERE not_before <= :now AND {} AND NOT EXISTS"
    " (SELECT 1 FROM outbox earlier WHERE earlier.address = outbox.address AND earlier.id < outbox.id)"
    " ORDER BY id LIMIT 1"
)
_FOR = Plain(f"SELECT {', '.join(_FIELDS)}, id FROM outbox WHERE address = :address ORDER BY id", locks=True)
_ADD = Plain(f"INSERT INTO outbox ({', '.join(_FIELDS)}) VALUES (:{', :'.join(_FIELDS)})")
_SAVE = Plain(f"UPDATE outbox SET {', '.join(f'{name} = :{name}' for name in _FIELDS)} WHERE id = :id")
_REMOVE = Plain("DELETE FROM outbox WHERE id = :id")
_BACKLOG = Plain("SELECT COALESCE(SUM(segments), 0) FROM outbox")


def _values(letter: Letter) -> dict[str, object]:
    return {name: getattr(letter, name) for name in Letter.__slots__}


def add(tx: Tx, letter: Letter) -> None:
    tx.plain(_ADD, _values(letter))


def save(tx: Tx, letter: Letter) -> None:
    tx.plain(_SAVE, _values(letter))


def remove(tx: Tx, letters: Iterable[Letter]) -> None:
    for letter in letters:
        tx.plain(_REMOVE, {"id": letter.id})


@cache
def _next_among(addresses: Addresses) -> tuple[Plain, dict[str, str]]:
    """With the values of its prefixes. It does not use LIKE, since SQLite's ignores case."""
    prefixes = {f"prefix{n}": each for n, each in enumerate(addresses.starting + addresses.but_not)}
    starts = [f"substr(address, 1, {len(prefix)}) = :{name}" for name, prefix in prefixes.items()]
    wanted, unwanted = starts[: len(addresses.starting)], starts[len(addresses.starting) :]
    return Plain(_NEXT.format(" AND NOT ".join([f"({' OR '.join(wanted) or 'true'})", *unwanted]))), prefixes


def next_address(tx: Tx, now: float, among: Addresses = EVERY_ADDRESS) -> str | None:
    """The phone that has waited longest, of those whose oldest text nobody is sending."""
    statement, prefixes = _next_among(among)
    return next((address for (address,) in tx.plain(statement, {"now": now, **prefixes})), None)


def pending(tx: Tx, address: str) -> list[Letter]:
    """One phone's texts, oldest first, locked."""
    letters = [Letter(*row) for row in tx.plain(_FOR, {"address": address})]
    for letter in letters:
        letter.waited, letter.leased = bool(letter.waited), bool(letter.leased)
    return letters


def backlog(tx: Tx) -> int:
    """Segments waiting, for all rooms together."""
    return int(tx.plain(_BACKLOG, {})[0][0])


def cancel(tx: Tx, room_id: int, since_version: int) -> Counter[int]:
    """Withdraw a room's texts that nobody has tried to send. Counts them by player."""
    untried = (outbox.c.room_id == room_id, outbox.c.version >= since_version, outbox.c.attempts == 0)
    players = Counter(
        row.player for row in tx.rows(select(outbox.c.player).where(*untried).with_for_update())
    )
    tx.run(delete(outbox).where(*untried))
    return players
