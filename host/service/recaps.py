"""Keeping a room's recap, its picture, and the links to it."""

import hmac
import secrets
import threading
from contextlib import suppress
from typing import NamedTuple

import msgspec

from host.service.limits import DAY
from host.service.stored_room import StoredRoom
from host.store import recaps
from host.store.database import Store, Tx
from host.store.errors import StoreError
from host.talk.recap import Recap, recap_of

KEPT_DAYS = 30
_drawing = threading.Lock()


class Published(NamedTuple):
    recap: Recap
    link: str
    delete_link: str


def publish(tx: Tx, saved: StoredRoom, base_url: str, now: float) -> Published:
    """Make it, or bring it up to date. Call it with the room locked."""
    origin = _derived(saved, "origin")
    known = recaps.salt_of(tx, origin)
    salt = known or secrets.token_hex(16)  # So that a deleted link never works again.
    token, delete_token = _derived(saved, f"read/{salt}"), _derived(saved, f"delete/{salt}")
    if not known:
        recaps.add(tx, origin, salt, token, delete_token)
    recap = recap_of(saved.renderer)
    recaps.renew(tx, origin, msgspec.json.encode(recap), now + KEPT_DAYS * DAY)
    return Published(recap, link(base_url, token), f"{base_url}/recap/delete/{delete_token}")


def link(base_url: str, token: str) -> str:
    """The token is in the path, since a chat's preview sends no fragment."""
    return f"{base_url}/recap/{token}"


def picture_of(store: Store, token: str, now: float) -> bytes | None:
    """None where the recap has gone."""

    def find(tx: Tx) -> recaps.RecapRow | None:
        return recaps.find(tx, token, now)

    row = store.read(find)
    if row and not row.picture:
        with _drawing:  # A whole group chat asks at once, and only the first draws.
            if (row := store.read(find)) and not row.picture:
                return _draw(store, token, row.contents)
    return row.picture if row else None


def _draw(store: Store, token: str, contents: bytes) -> bytes:
    from host.talk import recap_picture  # Pillow is slow to load, and seldom needed.

    picture = recap_picture.draw(msgspec.json.decode(contents, type=Recap))
    with suppress(StoreError):  # It is worth showing even so.
        store.write(lambda tx: recaps.keep_picture(tx, token, contents, picture))
    return picture


def _derived(saved: StoredRoom, label: str) -> str:
    """From the seed, which goes when the room closes. In hex, which spells no word to be masked."""
    label = f"recap/{saved.row.id}/{label}"
    return hmac.digest(saved.room.seed.encode(), label.encode(), "sha256")[:16].hex()
