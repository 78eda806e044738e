"""A button or a form. It names its move and its values exactly, so nothing in it is ever read as words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from host.rules.moves import Move
from host.rules.options import Value
from host.rules.room import Room


class Press(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    move: str
    players: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    text: str = ""
    fields: dict[str, str] = {}  # Of a form.
    value: Value | None = None  # Of an option.
    speaker: str | None = msgspec.field(default=None, name="for")  # Whom the table presses it for.
    turn: int | None = None  # The view's, when it was pressed.


@dataclass(frozen=True, slots=True)
class Button:
    """A move that can be pressed, with the fewest and the most of each kind of value that it takes."""

    players: tuple[int, int] = (0, 0)
    numbers: tuple[int, int] = (0, 0)
    words: tuple[int, int] = (0, 0)
    build: Callable[[Move, Press, Room[Any]], Move] | None = None  # Where a plain Move will not do.

    def takes(self, press: Press) -> bool:
        given = ((self.players, press.players), (self.numbers, press.numbers), (self.words, press.words))
        return all(least <= len(values) <= most for (least, most), values in given)


def plain(moves: str) -> Mapping[str, Button]:
    return dict.fromkeys(moves.split(), Button())
