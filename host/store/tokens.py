"""Tokens, which are kept only as hashes."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from host.store.database import Lookup, Plain, Tx


class Role(Enum):
    PLAYER = "player"
    TABLE = "table"
    WATCHER = "watcher"
    APPROVER = "approver"
    APPROVERS_LINK = "approver's link"  # Opens nothing, but can be traded once for an approver's token.
    NONE = "none"  # Opens nothing.


@dataclass(frozen=True, slots=True)
class Grant:
    """What a token opens. The table's names a player only where that player asked for it."""

    room_id: int
    player: int | None = None
    key: int = 0
    is_table: bool = False
    is_watcher: bool = False
    is_approver: bool = False  # Then `key` numbers the link that it came by. The link's own has none.

    @property
    def role(self) -> Role:
        if self.is_watcher:
            return Role.WATCHER
        if self.is_approver:
            return Role.APPROVER if self.key else Role.APPROVERS_LINK
        return Role.TABLE if self.is_table else Role.NONE if self.player is None else Role.PLAYER

    @property
    def follows(self) -> bool:
        """Whether its looking on keeps the timers of a room with no devices running."""
        return not (self.is_watcher or self.is_approver)

    @property
    def viewer(self) -> int | None:
        """Whose secrets it shows."""
        return None if self.is_table else self.player


_FIND = Lookup(("digest", *Grant.__slots__, "code", "version"), "tokens JOIN rooms ON rooms.id = room_id")
_ADD = Plain(
    "INSERT INTO tokens (digest, room_id, player, key, is_table, is_watcher, is_approver)"
    " VALUES (:digest, :room_id, :player, :key, :is_table, :is_watcher, :is_approver) ON CONFLICT DO NOTHING"
)
_REMOVE = Plain("DELETE FROM tokens WHERE digest = :digest")
_REMOVE_LINKS = Plain("DELETE FROM tokens WHERE room_id = :room_id AND is_approver AND key = 0")


def digest(secret: str) -> str:
    return hashlib.blake2b(secret.encode(errors="replace"), digest_size=16).hexdigest()


def add(tx: Tx, token: str, grant: Grant) -> None:
    tx.plain(_ADD, {"digest": digest(token), **{name: getattr(grant, name) for name in Grant.__slots__}})


def remove(tx: Tx, token: str) -> None:
    tx.plain(_REMOVE, {"digest": digest(token)})


def remove_approvers_links(tx: Tx, room_id: int) -> None:
    tx.plain(_REMOVE_LINKS, {"room_id": room_id})


def watchers_among(tx: Tx, tokens: Iterable[str], room_id: int) -> set[str]:
    wanted = {digest(token): token for token in tokens}
    found = tx.among("SELECT digest, room_id, is_watcher FROM tokens WHERE digest IN ({})", list(wanted))
    return {wanted[each] for each, its_room, is_watcher in found if its_room == room_id and is_watcher}


def find(tx: Tx, token: str, code: str) -> tuple[Grant, int] | None:
    """What the token opens in the room with this code, and that room's version."""
    if found := tx.find(_FIND, digest(token)):
        _, room_id, player, key, is_table, is_watcher, is_approver, its_code, version = found
        if its_code == code:
            return Grant(room_id, player, key, bool(is_table), bool(is_watcher), bool(is_approver)), version
    return None


def find_ahead(tx: Tx, tokens: Iterable[str]) -> list[int]:
    """The ids of their rooms."""
    return [room_id for _, room_id, *_ in tx.find_ahead(_FIND, [digest(token) for token in tokens])]
