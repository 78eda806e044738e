"""Decks: those that the owner installed, and those uploaded for one room."""

import random
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import delete, insert, select

from host.rules.names import same_key
from host.rules.room import Room
from host.store import deck_pages
from host.store.database import Plain, Tx
from host.store.deck_pages import Index, PagedDeck
from host.store.schema import decks
from scenarios.deck import BUILT_IN, PACKS, Card, Deck, built_in, pack, packs_named

LONGEST_NAME = 40
_FIND = Plain(
    "SELECT name, digest, contents FROM decks WHERE key IN (:own, :installed) ORDER BY room_id IS NULL"
)
_INDEX = msgspec.json.Decoder(Index)


def is_built_in(name: str) -> bool:
    return name == BUILT_IN or same_key(name) in (same_key(BUILT_IN), "default")


def tidy_name(name: str) -> str:
    """A name that can be texted and read out, or nothing where this one will not do."""
    name = " ".join("".join(char if char.isprintable() else " " for char in name).split())[:LONGEST_NAME]
    return name if any(map(str.isalnum, name)) and not is_built_in(name) else ""


def _key(name: str, room_id: int | None) -> str:
    return f"{room_id or ''}/{same_key(name)}"


def add(
    tx: Tx, name: str, scenarios: Sequence[str], things: Sequence[str], room_id: int | None = None
) -> bool:
    """Whether it replaced a deck of the same name. A room keeps only its latest upload."""
    deck = deck_pages.cut(scenarios, things)
    for number in range(len(deck.pages)):
        deck_pages.write(tx, deck, number, room_id)
    replaced = adopt(tx, name, deck, room_id)
    for page in replaced:
        deck_pages.drop(tx, *page)
    return bool(replaced)


def adopt(tx: Tx, name: str, deck: PagedDeck, room_id: int | None) -> list[tuple[str, int]]:
    """Give a name to pages that are written. Returns those of the deck that it replaces, to be dropped."""
    key = _key(name, room_id)
    same = decks.c.room_id == room_id if room_id else decks.c.key == key
    old = [(head.digest, _INDEX.decode(head.contents)) for head in tx.rows(select(decks).where(same))]
    tx.run(delete(decks).where(same))
    tx.run(
        insert(decks),
        {"key": key, "room_id": room_id, "name": name, "digest": deck.id, "contents": deck.index},
    )
    return [(id, number) for id, index in old for number in index.cards + index.things]


def _head(tx: Tx, name: str, room_id: int | None) -> tuple[str, str, Index] | None:
    """Its own spelling, its pages' id and their index. A room's upload comes before an installed deck."""
    keys = {"own": _key(name, room_id), "installed": _key(name, None)}
    for found, id, index in tx.plain(_FIND, keys) if name.isprintable() else ():
        return found, id, _INDEX.decode(index)
    return None


def find(tx: Tx, name: str, room_id: int | None = None) -> Deck | None:
    """The whole deck."""
    if is_built_in(name):
        return built_in()
    if (head := _head(tx, name, room_id)) is None:
        return packs_named(name)
    name, id, index = head
    cards = deck_pages.gathered([deck_pages.cards(tx, id, number) for number in index.cards])
    return Deck(
        name, cards, deck_pages.gathered([deck_pages.things(tx, id, number) for number in index.things])
    )


def part_for(tx: Tx, name: str, room: Room[Any], room_id: int | None = None) -> Deck | None:
    """Enough of the deck for this room's next move: a page of Things, and one with a card that it has not seen."""
    if is_built_in(name):
        return built_in()
    if (head := _head(tx, name, room_id)) is None:
        return packs_named(name)
    (name, id, index), family = head, room.options.family
    # By the cards drawn so far, so that after UNDO the same card comes next.
    chance = random.Random(f"{room.seed}/page/{room.shuffles}/{len(room.cards_seen)}")
    things = deck_pages.things(tx, id, chance.choice(index.things)) if index.things else []
    numbers, used = index.clean_cards if family else index.cards, {*room.cards_seen, *room.cards_retired}
    first, spent = chance.randrange(len(numbers) or 1), list[Card]()
    for number in numbers[first:] + numbers[:first]:
        page = deck_pages.cards(tx, id, number)
        if any(card.key not in used and (card.family or not family) for card in page):
            return Deck(name, tuple(page), tuple(things))
        spent += page
    return Deck(name, tuple(spent), tuple(things))


def installed(tx: Tx) -> list[str]:
    names = [head.name for head in tx.rows(select(decks.c.name).where(decks.c.room_id.is_(None)))]
    return [BUILT_IN, *sorted(names, key=str.casefold)]


def packs(tx: Tx) -> list[Deck]:
    """Those that no installed deck hides."""
    return [pack(name) for name in PACKS if _head(tx, name, None) is None]
