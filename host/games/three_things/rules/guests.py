"""The guests' part in the cards: those that they write, and their names in any."""

import random
import re

import msgspec

from host.games.three_things.rules.state import MAX_SCENARIO, Survival
from host.rules.moves import Move, Refused
from host.rules.room import Room
from host.rules.step import Step
from scenarios.rude import mask

CARDS_A_GUEST = 10
CARDS_A_ROOM = 50
SOMEBODY = re.compile(r"\{ ?player ?\}", re.IGNORECASE)


class _Written(msgspec.Struct, frozen=True):
    by: int  # 0 for the table.
    text: str


class _Kept(msgspec.Struct, omit_defaults=True):
    """It outlives a game."""

    cards: list[_Written] = []  # Not yet dealt.
    named: list[int] = []  # Whom cards have named, the latest last.


def _kept(room: Room[Survival]) -> _Kept:
    kept = msgspec.convert(room.kept.get(room.game, {}).get("guests", {}), _Kept)
    kicked = {player.id for player in room.players if player.status == "kicked"}
    kept.cards = [card for card in kept.cards if card.by not in kicked]
    return kept


def _keep(room: Room[Survival], kept: _Kept) -> None:
    room.kept.setdefault(room.game, {})["guests"] = msgspec.to_builtins(kept)


def cards_waiting(room: Room[Survival]) -> int:
    return len(_kept(room).cards)


def add_card(step: Step[Survival], move: Move) -> None:
    kept, card = _kept(step.room), _Written(step.sender.player or 0, " ".join(move.text.split()))
    if not card.text:
        raise Refused("card_what")
    if len(card.text) > MAX_SCENARIO:
        raise Refused("too_long", limit=MAX_SCENARIO)
    if card in kept.cards:
        raise Refused("card_twice")
    if len(kept.cards) >= CARDS_A_ROOM:
        raise Refused("room_has_cards", limit=CARDS_A_ROOM)
    if card.by and sum(other.by == card.by for other in kept.cards) >= CARDS_A_GUEST:
        raise Refused("you_have_cards", limit=CARDS_A_GUEST)
    kept.cards.append(card)
    _keep(step.room, kept)
    step.tell("card_added", by=step.room.name_of(step.sender.player) or "Somebody")


def take_card(room: Room[Survival]) -> str:
    """One that a guest wrote, while any is left. Each writer has the same chance, however much they wrote."""
    kept = _kept(room)
    if not kept.cards:
        return ""
    chance = random.Random(f"{room.seed}/written/{len(kept.cards)}")
    card = chance.choice(list({card.by: card for card in reversed(kept.cards)}.values()))
    kept.cards = [other for other in kept.cards if other.text.casefold() != card.text.casefold()]
    _keep(room, kept)
    return mask(card.text) if room.options.family else card.text  # It may be older than the option.


def with_a_name(room: Room[Survival], text: str) -> str:
    """Each {player} becomes the present guest who was named least lately."""
    if not SOMEBODY.search(text):
        return text
    kept = _kept(room)
    turns = {who: turn for turn, who in enumerate(kept.named, 1)}
    guest = min(
        room.present,
        key=lambda each: (turns.get(each.id, 0), random.Random(f"{room.seed}/named/{each.id}").random()),
    )
    kept.named = [*(who for who in kept.named if who != guest.id), guest.id]
    _keep(room, kept)
    return SOMEBODY.sub(lambda _: guest.name, text)
