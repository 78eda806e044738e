"""What a deck is, and the packs that make up the built-in one."""

import hashlib
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from scenarios.rude import is_rude

BUILT_IN = "built-in"
PACKS = ("classic", "family", "work", "holidays", "wild")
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
    paired: bool = False  # Each two Things are the sides of one chip.
    dealt: str = ""  # The keys that the server has dealt, latest first, with commas. Only a draw splits it.


def _card(text: str, *, family: bool) -> Card:
    return Card(hashlib.blake2s(text.casefold().encode(), digest_size=5).hexdigest(), text, family)


@cache
def pack(name: str) -> Deck:
    data = tomllib.loads((files("scenarios") / "packs" / f"{name}.toml").read_text(encoding="utf-8"))
    cards = [_card(text, family=True) for text in data["family"]]
    cards += [_card(text, family=False) for text in data.get("grown_up", ())]
    cards += [Card(f"blank {number}", "", True) for number in range(data.get("blanks", 0))]
    things = data.get("things") or [thing for chip in data["chips"] for thing in chip]
    return Deck(name, tuple(cards), tuple(things), paired="chips" in data)


@cache
def _mixed(names: tuple[str, ...]) -> Deck:
    if len(names) == 1:
        return pack(names[0])
    cards = tuple(card for name in names for card in pack(name).cards)
    things = tuple(thing for name in names for thing in pack(name).things)
    return Deck(BUILT_IN if names == PACKS else "+".join(names), cards, things)


def built_in() -> Deck:
    return _mixed(PACKS)


def packs_named(name: str) -> Deck | None:
    """One pack or a mix, such as "work+holidays" or "the work and holidays packs"."""
    words = set(re.findall(r"\w+", name.casefold())) - {"the", "and", "plus", "pack", "packs"}
    return _mixed(tuple(each for each in PACKS if each in words)) if words and words <= set(PACKS) else None


def custom(name: str, scenarios: Sequence[str], things: Sequence[str]) -> Deck:
    """Somebody's own deck. Dealing tops it up from the built-in one where it falls short."""
    return Deck(name, tuple(_card(text, family=not is_rude(text)) for text in scenarios), tuple(things))
