"""What goes into the rules, and what comes out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something a person does. A game subclasses it where these slots are too few."""

    name: str
    players: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    text: str = ""


def kind_of(move: Move) -> str:
    """Stored beside a move, since a subclass would come back as a plain Move."""
    return _name_of(type(move))


def class_of(kind: str) -> type[Move] | None:
    """By its name alone, if it has moved to another module. None where this version has no such move."""
    named = [each for each in _classes(Move) if each.__qualname__ == kind.rpartition(":")[2]]
    return next((each for each in named if _name_of(each) == kind or len(named) == 1), None)


def _name_of(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


def _classes(kind: type[Move]) -> Iterator[type[Move]]:
    yield kind
    for below in kind.__subclasses__():
        yield from _classes(below)


@dataclass(frozen=True, slots=True)
class Sender:
    """Who makes a move. The table has the leader's rights, alone or speaking for a player. Nobody has none."""

    player: int | None = None
    table: bool = False
    screen_of: int | None = None  # The player who asked for this table's link, if one did.
    approver: bool = False  # The page that says OK and NO for `approve`, and may do nothing else.


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. `about` holds the ids of the players whom it concerns."""

    kind: str
    facts: dict[str, Any] = field(default_factory=dict)
    about: tuple[int, ...] = ()
    writer: int | None = None  # Whose held move caused it, with 0 for the table. Theirs is the sender's part.


class Refused(Exception):
    """A move that cannot be made. `code` is stable, and names the sentence that explains it."""

    def __init__(self, code: str, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


@dataclass(frozen=True, slots=True)
class Errand:
    """Slow work that a game wants done outside the rules. The same facts always give the same result."""

    helper: str
    facts: tuple[str, ...]
    due: bool = field(default=False, compare=False)  # Otherwise it is only worth starting on.
    patient: bool = field(default=False, compare=False)  # No turn waits for it.
