"""The card of the day, and its chips: the same for everybody who plays alone on that date, by UTC."""

import random

from host.games.three_things.rules import guests
from host.games.three_things.rules.state import Survival
from host.rules.step import Step
from scenarios.deck import BUILT_IN, Card, built_in

DAY = 86400


def card(now: float) -> Card:
    """Every card that suits any room comes once before one comes again."""
    cards = [
        each
        for each in built_in().cards
        if each.family and each.text and not guests.SOMEBODY.search(each.text)
    ]
    lap, place = divmod(int(now // DAY), len(cards))
    return random.Random(f"daily/{lap}").sample(cards, len(cards))[place]


def chance(now: float) -> random.Random:
    return random.Random(f"daily chips/{int(now // DAY)}")


def is_due(step: Step[Survival]) -> bool:
    """Not from another deck, and not twice in a room."""
    room = step.room
    return room.options.deck == BUILT_IN and card(step.now).key not in (*room.cards_seen, *room.cards_retired)
