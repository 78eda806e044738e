"""Drawing cards and laying out chips."""

import random

from host.games.three_things.rules.state import Survival
from host.rules.names import same_key
from host.rules.step import Step
from scenarios.deck import BUILT_IN, CHIPS, Card, built_in
from scenarios.rude import is_rude


def playable_cards(step: Step[Survival], *, blanks: bool) -> list[Card]:
    """The deck's cards that this room may see; the built-in ones once none of those is left."""
    retired, family = set(step.room.cards_retired), step.room.options.family
    for deck in (step.deck, built_in()):
        cards = [card for card in deck.cards if card.key not in retired and (card.family or not family)]
        if any(card.text for card in cards):
            return [card for card in cards if card.text or blanks]
    return []


def draw_card(step: Step[Survival], *, blanks: bool) -> None:
    room = step.room
    # Only a change of options can leave no card, and then a retired one beats a stalled game.
    cards = playable_cards(step, blanks=blanks) or [c for c in built_in().cards if c.family and c.text]
    seen = set(room.cards_seen)
    fresh = [card for card in cards if card.key not in seen]
    if not fresh:
        fresh = [card for card in cards if card.key not in room.cards_seen[-1:]] or cards
        room.cards_seen = []
        room.shuffles += 1
    # Apart from the room's other chance, so that after UNDO the same card comes next.
    card = random.Random(f"{room.seed}/card/{room.shuffles}/{len(room.cards_seen)}").choice(fresh)
    room.cards_seen.append(card.key)
    step.state.card, step.state.scenario = card.key, card.text


def lay_out_chips(step: Step[Survival]) -> None:
    """Fill both sides of every chip. A small deck's own Things all start face up."""
    chance = step.chance()
    if step.deck.name == BUILT_IN:
        sides = step.deck.things
        chips = [chance.sample(sides[i : i + 2], 2) for i in range(0, len(sides), 2)]
    else:
        own = [thing for thing in step.deck.things if not (step.room.options.family and is_rude(thing))]
        spare = built_in().things
        unique: dict[str, str] = {}
        for thing in chance.sample(own, min(len(own), 2 * CHIPS)) + chance.sample(spare, len(spare)):
            unique.setdefault(same_key(thing), thing)
        things = list(unique.values())
        chips = [[things[i], things[CHIPS + i]] for i in range(CHIPS)]
    chance.shuffle(chips)
    step.state.chips = [(up, down) for up, down in chips]


def flip_grabbed_chips(state: Survival) -> None:
    for hand in state.hands.values():
        for thing in hand.things:
            if thing.chip:
                up, down = state.chips[thing.chip - 1]
                state.chips[thing.chip - 1] = (down, up)
