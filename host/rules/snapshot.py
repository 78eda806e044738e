"""A room to bytes and back."""

import re
from functools import cache
from typing import Any

import msgspec

from host.rules.game import GAMES
from host.rules.room import Room


class UnknownGame(LookupError):
    """A room's game is not installed. The argument is its name."""


class _Label(msgspec.Struct):
    game: str


_FIRST_FIELD = re.compile(rb'{"game":"(\w+)"')
_encoder, _labels = msgspec.json.Encoder(), msgspec.json.Decoder(_Label)


def _decoder(game: str) -> msgspec.json.Decoder[Room[Any]]:
    state_type: Any = GAMES[game].state_type  # A program may register another game under the same name.
    return _decoder_with(state_type)


@cache
def _decoder_with(state_type: Any) -> msgspec.json.Decoder[Room[Any]]:
    return msgspec.json.Decoder(Room[state_type])


def dump(room: Room[Any]) -> bytes:
    return _encoder.encode(room)


def load(data: bytes | msgspec.Raw) -> Room[Any]:
    # Ours begin with it, which spares reading them twice.
    game = label[1].decode() if (label := _FIRST_FIELD.match(data)) else _labels.decode(data).game
    if game not in GAMES:
        raise UnknownGame(game)
    return _decoder(game).decode(data)


def copy(room: Room[Any]) -> Room[Any]:
    return _decoder(room.game).decode(dump(room))
