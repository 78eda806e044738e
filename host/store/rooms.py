"""Rooms: their codes, snapshots and deadlines."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update

from host.store.database import Lookup, Plain, Tx
from host.store.schema import metadata, rooms

SHORTEST_CODE = 4
CODES_TO_A_ROOM = 1000


@dataclass(slots=True)
class RoomRow:
    id: int
    code: str
    format: int
    version: int
    room: bytes
    memory: bytes
    due_at: float  # When the timers next look at it.
    active_at: float  # When somebody last sent something.
    speaker: bool  # Something has been fetching its audio.
    unheard_since: float | None  # When the oldest line that nothing has fetched was said.
    has_audience: bool = False  # Somebody has come to watch. No other room need look for their answers.


_BY_ID, _LOCKED = Lookup(RoomRow.__slots__, "rooms"), Lookup(RoomRow.__slots__, "rooms", locks=True)
_CHANGING = RoomRow.__slots__[2:]
_ID_OF = Plain("SELECT id FROM rooms WHERE code = :code")
_SAVE = Plain(f"UPDATE rooms SET {', '.join(f'{name} = :{name}' for name in _CHANGING)} WHERE id = :id")
_WATCHED = Plain("UPDATE rooms SET has_audience = true, due_at = :due_at WHERE id = :id")
_DUE = Plain("SELECT id FROM rooms WHERE due_at <= :now ORDER BY due_at LIMIT 200")
_VERSIONS = select(rooms.c.id, rooms.c.version).where(rooms.c.id.in_(bindparam("ids", expanding=True)))
_COUNT = select(func.count()).select_from(rooms)


def create(tx: Tx, now: float, code: str = "") -> RoomRow:
    """An empty row under a free code, for `save` to fill."""
    row = RoomRow(0, code or _free_code(tx), 0, 0, b"", b"", now, now, False, None)
    values = {name: getattr(row, name) for name in RoomRow.__slots__ if name != "id"}
    tx.run(insert(rooms), values)
    [(row.id,)] = tx.plain(_ID_OF, {"code": row.code})
    return row


def _free_code(tx: Tx) -> str:
    lowest, live = 10 ** (SHORTEST_CODE - 1), tx.value(_COUNT) + 1
    while live * CODES_TO_A_ROOM >= 9 * lowest:
        lowest *= 10
    while id_of(tx, code := str(lowest + secrets.randbelow(9 * lowest))):
        pass
    return code


def id_of(tx: Tx, code: str) -> int | None:
    found = tx.plain(_ID_OF, {"code": code}) if code.isascii() and code.isdecimal() else ()
    return next((room_id for (room_id,) in found), None)


def load(tx: Tx, room_id: int, *, lock: bool = False) -> RoomRow | None:
    found = tx.find(_LOCKED if lock else _BY_ID, room_id)
    return _row_of(found) if found else None


def lock_ahead(tx: Tx, room_ids: Sequence[int]) -> None:
    tx.find_ahead(_LOCKED, room_ids)


def load_all(tx: Tx, room_ids: Sequence[int]) -> list[RoomRow]:
    return [_row_of(found) for found in tx.find_all(_BY_ID, room_ids)]


def _row_of(found: Sequence[Any]) -> RoomRow:
    row = RoomRow(*found)
    row.speaker, row.has_audience = bool(row.speaker), bool(row.has_audience)
    return row


def save(tx: Tx, row: RoomRow) -> None:
    tx.plain(_SAVE, {name: getattr(row, name) for name in ("id", *_CHANGING)})


def postpone(tx: Tx, room_id: int, until: float) -> None:
    tx.run(update(rooms).where(rooms.c.id == room_id), {"due_at": until})


def note_audience(tx: Tx, room_id: int, due_at: float) -> None:
    tx.plain(_WATCHED, {"id": room_id, "due_at": due_at})


def due(tx: Tx, now: float) -> list[int]:
    return [room_id for (room_id,) in tx.plain(_DUE, {"now": now})]


def next_due_at(tx: Tx) -> float | None:
    soonest: float | None = tx.value(select(func.min(rooms.c.due_at)))
    return soonest


def last_active_at(tx: Tx) -> float | None:
    latest: float | None = tx.value(select(func.max(rooms.c.active_at)))
    return latest


def ids(tx: Tx) -> list[int]:
    return [room_id for (room_id,) in tx.rows(select(rooms.c.id))]


def versions(tx: Tx, room_ids: list[int]) -> dict[int, int]:
    batches = (room_ids[start : start + 500] for start in range(0, len(room_ids), 500))
    return dict(tuple(row) for batch in batches for row in tx.rows(_VERSIONS, {"ids": batch}))


def close(tx: Tx, room_id: int) -> None:
    """Delete the room and every row that points at it."""
    for table in metadata.tables.values():
        if "room_id" in table.c:
            tx.run(delete(table).where(table.c.room_id == room_id))
    tx.run(delete(rooms).where(rooms.c.id == room_id))
