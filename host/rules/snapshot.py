"""A room to bytes and back."""

from functools import cache
from typing import Any

import msgspec

from host.rules.game import GAMES
from host.rules.room import Room

_encoder = msgspec.json.Encoder()


@cache
def _decoder(game: str) -> msgspec.json.Decoder[Room[Any]]:
    state_type = GAMES[game].state_type
    return msgspec.json.Decoder(Room[state_type])  # type: ignore[valid-type]


def dump(room: Room[Any]) -> bytes:
    return _encoder.encode(room)


def load(data: bytes | msgspec.Raw) -> Room[Any]:
    game = bytes(memoryview(data)[:64]).split(b'"')[3].decode()  # It is the first field.
    return _decoder(game).decode(data)


def copy(room: Room[Any]) -> Room[Any]:
    return _decoder(room.game).decode(dump(room))
