"""Recaps. They outlive their rooms, and their tokens are kept only as hashes."""

from dataclasses import dataclass

from sqlalchemy import case, delete, insert, select, update

from host.store.database import Tx
from host.store.schema import recaps
from host.store.tokens import digest


@dataclass(frozen=True, slots=True)
class RecapRow:
    contents: bytes
    picture: bytes | None
    expires_at: float


def salt_of(tx: Tx, origin: str) -> str | None:
    """The row stays locked, so that it cannot be deleted before it is renewed."""
    salt: str | None = tx.value(select(recaps.c.salt).where(recaps.c.origin == origin).with_for_update())
    return salt


def add(tx: Tx, origin: str, salt: str, token: str, delete_token: str) -> None:
    """An empty row, for `renew` to fill."""
    keys = {"origin": origin, "salt": salt, "digest": digest(token), "delete_digest": digest(delete_token)}
    tx.run(insert(recaps), {**keys, "contents": b"", "expires_at": 0})


def renew(tx: Tx, origin: str, contents: bytes, expires_at: float) -> None:
    picture = case((recaps.c.contents == contents, recaps.c.picture))  # Kept only while it is still true.
    row = update(recaps).where(recaps.c.origin == origin)
    tx.run(row.values(contents=contents, picture=picture, expires_at=expires_at))


def find(tx: Tx, token: str, now: float, *, to_delete: bool = False) -> RecapRow | None:
    key = recaps.c.delete_digest if to_delete else recaps.c.digest
    columns = select(recaps.c.contents, recaps.c.picture, recaps.c.expires_at)
    row = tx.row(columns.where(key == digest(token), recaps.c.expires_at > now))
    return RecapRow(*row) if row else None


def keep_picture(tx: Tx, token: str, contents: bytes, picture: bytes) -> None:
    """Unless the recap has changed while it was drawn."""
    same = update(recaps).where(recaps.c.digest == digest(token), recaps.c.contents == contents)
    tx.run(same.values(picture=picture))


def remove(tx: Tx, delete_token: str) -> bool:
    return tx.run(delete(recaps).where(recaps.c.delete_digest == digest(delete_token))) > 0


def forget(tx: Tx, now: float) -> bool:
    """Whether any had expired."""
    return tx.run(delete(recaps).where(recaps.c.expires_at <= now)) > 0
