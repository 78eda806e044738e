"""Texts that are still to be sent. Each phone's go out in order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from sqlalchemy import bindparam, delete, exists, func, insert, select, update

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
    segments: int = 0
    queued_at: float = 0
    not_before: float = 0  # A sender's lease, or the end of a back-off.
    leased: bool = False
    attempts: int = 0
    id: int = 0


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


def next_address(tx: Tx, now: float) -> str | None:
    """The phone that has waited longest, of those whose oldest text nobody is sending."""
    address: str | None = tx.value(_NEXT, {"now": now})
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
