"""Texts that are still to be sent. Each phone's go out in order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, delete, exists, func, insert, or_, select, update

from host.store.database import Tx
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


_earlier = outbox.alias("earlier")
_NEXT = (
    select(outbox.c.address)
    .where(outbox.c.not_before <= bindparam("now"))
    .where(~exists().where(_earlier.c.address == outbox.c.address, _earlier.c.id < outbox.c.id))
    .order_by(outbox.c.id)
    .limit(1)
)
_FOR = select(outbox).where(outbox.c.address == bindparam("address")).order_by(outbox.c.id).with_for_update()
_ADD = insert(outbox)
_SAVE = update(outbox).where(outbox.c.id == bindparam("row"))
_REMOVE = delete(outbox).where(outbox.c.id.in_(bindparam("ids", expanding=True)))
_BACKLOG = select(func.coalesce(func.sum(outbox.c.segments), 0))


def _values(letter: Letter) -> dict[str, object]:
    return {name: value for name, value in asdict(letter).items() if name != "id"}


def add(tx: Tx, letter: Letter) -> None:
    tx.run(_ADD, _values(letter))


def save(tx: Tx, letter: Letter) -> None:
    tx.run(_SAVE, {"row": letter.id, **_values(letter)})


def remove(tx: Tx, letters: Iterable[Letter]) -> None:
    if ids := [letter.id for letter in letters]:
        tx.run(_REMOVE, {"ids": ids})


@cache
def _next_among(addresses: Addresses) -> Select[Any]:
    def starts(prefix: str) -> ColumnElement[bool]:
        return func.substr(outbox.c.address, 1, len(prefix)) == prefix  # SQLite's LIKE ignores case.

    return _NEXT.where(or_(*map(starts, addresses.starting)), *(~starts(each) for each in addresses.but_not))


def next_address(tx: Tx, now: float, among: Addresses = EVERY_ADDRESS) -> str | None:
    """The phone that has waited longest, of those whose oldest text nobody is sending."""
    address: str | None = tx.value(_next_among(among), {"now": now})
    return address


def pending(tx: Tx, address: str) -> list[Letter]:
    """One phone's texts, oldest first, locked."""
    return [Letter(**row._mapping) for row in tx.rows(_FOR, {"address": address})]


def backlog(tx: Tx) -> int:
    """Segments waiting, for all rooms together."""
    return int(tx.value(_BACKLOG))


def cancel(tx: Tx, room_id: int, since_version: int) -> Counter[int]:
    """Withdraw a room's texts that nobody has tried to send. Counts them by player."""
    untried = (outbox.c.room_id == room_id, outbox.c.version >= since_version, outbox.c.attempts == 0)
    players = Counter(
        row.player for row in tx.rows(select(outbox.c.player).where(*untried).with_for_update())
    )
    tx.run(delete(outbox).where(*untried))
    return players
