"""Tokens, which are kept only as hashes."""

import hashlib
from dataclasses import dataclass

from sqlalchemy import bindparam, select, text

from host.store.database import Tx
from host.store.schema import tokens


@dataclass(frozen=True, slots=True)
class Grant:
    """What a token opens. The table's names a player only where that player asked for it."""

    room_id: int
    player: int | None = None
    key: int = 0
    is_table: bool = False


_FIND = select(tokens.c.room_id, tokens.c.player, tokens.c.key, tokens.c.is_table).where(
    tokens.c.digest == bindparam("digest")
)
_ADD = text(
    "INSERT INTO tokens (digest, room_id, player, key, is_table)"
    " VALUES (:digest, :room_id, :player, :key, :is_table) ON CONFLICT DO NOTHING"
)


def digest(secret: str) -> str:
    return hashlib.blake2b(secret.encode(errors="replace"), digest_size=16).hexdigest()


def add(tx: Tx, token: str, grant: Grant) -> None:
    tx.run(_ADD, {"digest": digest(token), **{name: getattr(grant, name) for name in Grant.__slots__}})


def find(tx: Tx, token: str) -> Grant | None:
    row = tx.row(_FIND, {"digest": digest(token)})
    return Grant(*row) if row else None
