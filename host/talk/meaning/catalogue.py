"""What a message can mean, and when. It is all data: `meanings.toml`, and a file of examples for each meaning.

In an example, {name} stands for another player and {thing} for a Thing. `none.txt` holds what means nothing.
"""

import hashlib
from collections.abc import Callable, Mapping
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from host.talk import data

WEIGHTS_FILE = "meanings.npz"
NONE = "none"
PLAYING = "playing"  # In `at`, it stands for each moment of a game.


class Bar(NamedTuple):
    """The least chance at which the host acts, and at which it asks."""

    sure: float
    likely: float


class Meaning(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    move: str = ""  # Default: the meaning's own name. "question" is answered by the event `answer_<name>`.
    text: str = ""  # Of that move.
    at: tuple[str, ...] = ()  # The moments at which it makes sense. Default: all in its own file's `moments`.
    when: Literal["", "paused", "away", "sober"] = ""  # It also needs the room, or the sender, to be so.
    values: bool = False  # The game's own reader must find the move, with its numbers, names or Things.
    player: bool = False  # The move is about the one player who is named.
    asks: bool = False  # It costs too much to be done unasked.
    bar: Bar | None = None  # Where it needs more or less than others do.
    lenient_at: tuple[str, ...] = ()  # There, what the game's reader finds stands, unless another is sure.


class _File(msgspec.Struct, forbid_unknown_fields=True):
    moments: list[str]
    meanings: dict[str, Meaning]
    plain: str = ""  # Words that may stand beside a value, which is then still read without the model.


class Query(NamedTuple):
    """A message with its names and Things masked, for the meanings of one package."""

    package: str
    moment: str
    text: str
    by_line: bool = False  # Each line is weighed alone, and the answer is its chance of having any meaning.


Chances = Mapping[str, float]
Sense = Callable[[Query], Chances | None]  # None where there is no model.


class Meanings:
    """One game's meanings, beside those of every room."""

    def __init__(self, package: str, shared: "Meanings | None" = None) -> None:
        own = msgspec.convert(data.read(package, "meanings.toml"), _File)
        self.package, self._shared = package, shared
        self.plain: frozenset[str] = frozenset(own.plain.split()) | (shared.plain if shared else frozenset())
        self.all: dict[str, Meaning] = dict(shared.all) if shared else {}
        for name, each in own.meanings.items():
            self.all[name] = msgspec.structs.replace(
                each, move=each.move or name, at=each.at or tuple(own.moments)
            )
        self.moments: list[str] = [
            *(m for m in (shared.moments if shared else ()) if m != PLAYING),
            *own.moments,
        ]
        self._at = {}
        for moment in self.moments:
            names = {moment, PLAYING} if shared and moment in own.moments else {moment}
            self._at[moment] = {name: each for name, each in self.all.items() if names.intersection(each.at)}

    @classmethod
    def load(cls, package: str) -> "Meanings":
        return cls(package, ROOM_MEANINGS)

    def at(self, moment: str) -> dict[str, Meaning]:
        return self._at[moment]

    @cached_property
    def weights_file(self) -> Path:
        return Path(str(files(self.package))) / WEIGHTS_FILE

    def examples(self) -> dict[str, list[str]]:
        """By meaning. A game adds to those of every room, and its chatter to theirs."""
        found = self._shared.examples() if self._shared else {}
        for file in sorted(self.weights_file.with_name("examples").glob("*.txt")):
            found.setdefault(file.stem, []).extend(filter(None, file.read_text("utf-8").splitlines()))
        return found

    def fingerprint(self) -> str:
        """Of all that the weights are fitted to."""
        taught = (self.examples(), {moment: list(meanings) for moment, meanings in self._at.items()})
        return hashlib.sha256(msgspec.json.encode(taught)).hexdigest()


ROOM_MEANINGS = Meanings("host.talk")
