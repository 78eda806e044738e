"""Decks: those that the owner installed, and those uploaded for one room."""

import hashlib
from collections.abc import Sequence

import msgspec
from sqlalchemy import bindparam, delete, insert, select

from host.rules.names import same_key
from host.store.database import Tx
from host.store.schema import decks
from scenarios.deck import BUILT_IN, Deck, built_in, custom

LONGEST_NAME = 40
_KEPT_IN_MEMORY = 16
_HEADS = select(decks.c.key, decks.c.name, decks.c.digest)
_FIND = _HEADS.where(decks.c.key.in_(bindparam("keys", expanding=True))).order_by(decks.c.room_id.is_(None))
_CONTENTS = select(decks.c.contents).where(decks.c.key == bindparam("key"))
_loaded: dict[tuple[str, str], Deck] = {}


def is_built_in(name: str) -> bool:
    return name == BUILT_IN or same_key(name) in (same_key(BUILT_IN), "default")


def tidy_name(name: str) -> str:
    """A name that can be texted and read out, or nothing where this one will not do."""
    name = " ".join("".join(char if char.isprintable() else " " for char in name).split())[:LONGEST_NAME]
    return name if any(map(str.isalnum, name)) and not is_built_in(name) else ""


def _key(name: str, room_id: int | None) -> str:
    return f"{room_id or ''}/{same_key(name)}"


def add(
    tx: Tx, name: str, scenarios: Sequence[str], things: Sequence[str], room_id: int | None = None
) -> bool:
    """Whether it replaced a deck of the same name. A room keeps only its latest upload."""
    key, contents = _key(name, room_id), msgspec.json.encode({"scenarios": scenarios, "things": things})
    replaced = tx.run(delete(decks).where(decks.c.room_id == room_id if room_id else decks.c.key == key))
    digest = hashlib.blake2b(contents, digest_size=16).hexdigest()
    tx.run(
        insert(decks), {"key": key, "room_id": room_id, "name": name, "digest": digest, "contents": contents}
    )
    return replaced > 0


def find(tx: Tx, name: str, room_id: int | None = None) -> Deck | None:
    if is_built_in(name):
        return built_in()
    head = tx.row(_FIND, {"keys": [_key(name, room_id), _key(name, None)]}) if name.isprintable() else None
    if head is None:
        return None
    deck = _loaded.get((head.name, head.digest))
    if deck is None:
        contents = msgspec.json.decode(tx.value(_CONTENTS, {"key": head.key}))
        if len(_loaded) >= _KEPT_IN_MEMORY:
            _loaded.clear()
        deck = _loaded[head.name, head.digest] = custom(head.name, contents["scenarios"], contents["things"])
    return deck


def installed(tx: Tx) -> list[str]:
    names = [head.name for head in tx.rows(_HEADS.where(decks.c.room_id.is_(None)))]
    return [BUILT_IN, *sorted(names, key=str.casefold)]
