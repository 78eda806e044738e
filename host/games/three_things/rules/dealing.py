"""Drawing cards and laying out chips."""

import random

from host.games.three_things.rules import daily, guests
from host.games.three_things.rules.state import Survival
from host.rules.names import same_key
from host.rules.step import Step
from scenarios.deck import CHIPS, Card, Deck, built_in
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
    """The day's, then the guests' own. Those are never among the cards seen, which the server takes note of."""
    if not (card := _of_the_day(step)):
        written = guests.take_card(step.room)
        card = Card("written", written, True) if written else _from_the_deck(step, blanks=blanks)
    step.state.card, step.state.scenario = card.key, guests.with_a_name(step.room, card.text)


def _of_the_day(step: Step[Survival]) -> Card | None:
    room, run = step.room, step.state.run
    if not (run and run.daily) or step.state.card:
        return None
    room.cards_seen.append(run.daily)
    room.cards_put_back = [key for key in room.cards_put_back if key != run.daily]
    return daily.card(step.now)


def _from_the_deck(step: Step[Survival], *, blanks: bool) -> Card:
    room = step.room
    # Only a change of options can leave no card, and then a retired one beats a stalled game.
    cards = playable_cards(step, blanks=blanks) or [c for c in built_in().cards if c.family and c.text]
    seen = set(room.cards_seen)
    fresh = [card for card in cards if card.key not in seen]
    if not fresh:
        fresh = [card for card in cards if card.key not in room.cards_seen[-1:]] or cards
        room.cards_seen = []
        room.shuffles += 1
    if len(room.present) == 1:  # Such a card could only set them against themselves.
        fresh = [card for card in fresh if not guests.SOMEBODY.search(card.text)] or fresh
    put_back = [card for key in room.cards_put_back for card in fresh if card.key == key]
    # Apart from the room's other chance, so that no other move changes which card comes next.
    chance = random.Random(f"{room.seed}/card/{room.shuffles}/{len(room.cards_seen)}")
    card = put_back[0] if put_back else chance.choice(_least_lately_dealt(fresh, step.deck))
    room.cards_seen.append(card.key)
    room.cards_put_back = [key for key in room.cards_put_back if key != card.key]
    return card


def _least_lately_dealt(cards: list[Card], deck: Deck) -> list[Card]:
    ages = {key: age for age, key in enumerate(dict.fromkeys(deck.dealt.split(",")))}
    return [card for card in cards if card.key not in ages] or [max(cards, key=lambda card: ages[card.key])]


def lay_out_chips(step: Step[Survival]) -> None:
    """Fill both sides of every chip. A small deck's own Things all start face up."""
    chance = daily.chance(step.now) if step.state.run and step.state.run.daily else step.chance()
    if step.deck.paired:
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
    for chip in {thing.chip for hand in state.hands.values() for thing in hand.things if thing.chip}:
        up, down = state.chips[chip - 1]
        state.chips[chip - 1] = (down, up)
