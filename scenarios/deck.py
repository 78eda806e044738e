"""What a deck is, and the built-in one."""

import hashlib
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from scenarios.rude import is_rude

BUILT_IN = "built-in"
CHIPS = 55


@dataclass(frozen=True, slots=True)
class Card:
    key: str  # Rooms remember cards by this, so a card stays retired when the deck changes.
    text: str  # Empty on a blank card.
    family: bool


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    cards: tuple[Card, ...]
    things: tuple[str, ...]


def _card(text: str, *, family: bool) -> Card:
    return Card(hashlib.blake2s(text.casefold().encode(), digest_size=5).hexdigest(), text, family)


@cache
def built_in() -> Deck:
    data = tomllib.loads(files("scenarios").joinpath("built_in.toml").read_text(encoding="utf-8"))
    cards = [_card(text, family=True) for text in data["family"]]
    cards += [_card(text, family=False) for text in data["grown_up"]]
    cards += [Card(f"blank {number}", "", True) for number in range(data["blanks"])]
    return Deck(BUILT_IN, tuple(cards), tuple(thing for chip in data["chips"] for thing in chip))


def custom(name: str, scenarios: Sequence[str], things: Sequence[str]) -> Deck:
    """Somebody's own deck. Dealing tops it up from the built-in one where it falls short."""
    return Deck(name, tuple(_card(text, family=not is_rude(text)) for text in scenarios), tuple(things))
