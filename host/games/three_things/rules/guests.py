"""The guests' part in the cards: those that they write, and their names in any."""

import random
import re

import msgspec

from host.games.three_things.rules.state import MAX_SCENARIO, Survival
from host.rules import kept
from host.rules.moves import Move, Refused
from host.rules.room import THE_TABLE, Room
from host.rules.step import Step
from scenarios.rude import mask

CARDS_A_GUEST = 10
CARDS_A_ROOM = 50
SOMEBODY = re.compile(r"\{ ?player ?\}", re.IGNORECASE)


class _Written(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    by: int  # Or THE_TABLE.
    text: str


class _Kept(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """It outlives a game."""

    cards: list[_Written] = []  # Not yet dealt.
    named: list[int] = []  # Whom cards have named, the latest last.


def _kept(room: Room[Survival]) -> _Kept:
    theirs = kept.read(room, "guests", _Kept)
    kicked = {player.id for player in room.players if player.status == "kicked"}
    theirs.cards = [card for card in theirs.cards if card.by not in kicked]
    return theirs


def cards_waiting(room: Room[Survival]) -> int:
    return len(_kept(room).cards)


def add_card(step: Step[Survival], move: Move) -> None:
    theirs, card = _kept(step.room), _Written(step.sender.player or THE_TABLE, " ".join(move.text.split()))
    if not card.text:
        raise Refused("card_what")
    if len(card.text) > MAX_SCENARIO:
        raise Refused("too_long", limit=MAX_SCENARIO)
    if card in theirs.cards:
        raise Refused("card_twice")
    if len(theirs.cards) >= CARDS_A_ROOM:
        raise Refused("room_has_cards", limit=CARDS_A_ROOM)
    if card.by and sum(other.by == card.by for other in theirs.cards) >= CARDS_A_GUEST:
        raise Refused("you_have_cards", limit=CARDS_A_GUEST)
    theirs.cards.append(card)
    kept.write(step.room, "guests", theirs)
    step.tell("card_added", by=step.room.name_of(step.sender.player) or "Somebody")


def take_card(room: Room[Survival]) -> str:
    """One that a guest wrote, while any is left. Each writer has the same chance, however much they wrote."""
    theirs = _kept(room)
    if not theirs.cards:
        return ""
    chance = random.Random(f"{room.seed}/written/{len(theirs.cards)}")
    card = chance.choice(list({card.by: card for card in reversed(theirs.cards)}.values()))
    theirs.cards = [other for other in theirs.cards if other.text.casefold() != card.text.casefold()]
    kept.write(room, "guests", theirs)
    return mask(card.text) if room.options.family else card.text  # It may be older than the option.


def with_a_name(room: Room[Survival], text: str) -> str:
    """Each {player} becomes the present guest who was named least lately."""
    if not SOMEBODY.search(text):
        return text
    theirs = _kept(room)
    turns = {who: turn for turn, who in enumerate(theirs.named, 1)}
    guest = min(
        room.present,
        key=lambda each: (turns.get(each.id, 0), random.Random(f"{room.seed}/named/{each.id}").random()),
    )
    theirs.named = [*(who for who in theirs.named if who != guest.id), guest.id]
    kept.write(room, "guests", theirs)
    return SOMEBODY.sub(lambda _: guest.name, text)
