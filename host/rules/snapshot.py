"""A room to bytes and back."""

from functools import cache
from typing import Any

import msgspec

from host.rules.game import GAMES
from host.rules.room import Room


class UnknownGame(LookupError):
    """A room's game is not installed. The argument is its name."""


class _Label(msgspec.Struct):
    game: str


_encoder, _labels = msgspec.json.Encoder(), msgspec.json.Decoder(_Label)


@cache
def _decoder(game: str) -> msgspec.json.Decoder[Room[Any]]:
    state_type = GAMES[game].state_type
    return msgspec.json.Decoder(Room[state_type])  # type: ignore[valid-type]


def dump(room: Room[Any]) -> bytes:
    return _encoder.encode(room)


def load(data: bytes | msgspec.Raw) -> Room[Any]:
    game = _labels.decode(data).game
    if game not in GAMES:
        raise UnknownGame(game)
    return _decoder(game).decode(data)


def copy(room: Room[Any]) -> Room[Any]:
    return _decoder(room.game).decode(dump(room))
