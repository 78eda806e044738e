"""What a game keeps in the room for longer than one game. UNDO rewinds it with the rest."""

from typing import Any, TypeVar

import msgspec

from host.rules.room import Room

Kept = TypeVar("Kept")


def read(room: Room[Any], key: str, kind: type[Kept]) -> Kept:
    """A copy, or `kind()` where nothing is kept."""
    shelf = room.kept.get(room.game, {})
    return msgspec.convert(shelf[key], kind) if key in shelf else kind()


def write(room: Room[Any], key: str, value: object) -> None:
    # By way of JSON, so that it loads back the same: a tuple becomes a list.
    room.kept.setdefault(room.game, {})[key] = msgspec.json.decode(msgspec.json.encode(value))
