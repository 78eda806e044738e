"""Which Things a player can reach: the table's, or a private spread where the room votes."""

from host.games.three_things.rules.state import HAND, Hand, Survival, Thing
from host.rules.moves import Refused
from host.rules.names import same_key
from host.rules.room import Room
from host.rules.step import Step

SMALLEST, LARGEST = 6, 12
FORM = "hand"


def deal(step: Step[Survival]) -> None:
    """Where the chips do not go round, spreads overlap, and two may take the same."""
    chance, hands = step.chance(), list(step.state.hands.values())
    chips = chance.sample(range(1, len(step.state.chips) + 1), len(step.state.chips))
    size = max(SMALLEST, min(LARGEST, len(chips) // max(1, len(hands))))
    for place, hand in enumerate(chance.sample(hands, len(hands))):
        hand.spread = sorted(chips[(place * size + n) % len(chips)] for n in range(size))


def holder(state: Survival, thing: Thing, asker: int) -> int | None:
    """As far as this player may know."""
    key = same_key(thing.text)
    if key in map(same_key, state.hands[asker].names):
        return asker
    if state.secret:
        return None
    if thing.chip:
        return state.holder_of(thing.chip)
    return next((who for who, hand in state.hands.items() if key in map(same_key, hand.names)), None)


def chips_for(state: Survival, hand: Hand) -> list[int]:
    if not state.secret:
        return state.free_chips
    return [chip for chip in hand.spread if state.thing_on(chip).text not in hand.names]


def at_random(step: Step[Survival], who: int, count: int) -> list[Thing]:
    state = step.state
    things = [state.thing_on(chip) for chip in chips_for(state, state.hands[who])]
    if state.free:
        things = [Thing(thing.text) for thing in things if holder(state, Thing(thing.text), who) is None]
    return step.chance().sample(things, count)


def fill(step: Step[Survival], who: int) -> None:
    hand = step.state.hands[who]
    if len(hand.things) < HAND:
        hand.filled = at_random(step, who, HAND - len(hand.things))
        hand.things += hand.filled


def need_own_device(step: Step[Survival]) -> None:
    """Whatever the host answered would tell the table what they hold."""
    if step.state.secret and step.sender.table and step.actor.medium.has_device:
        raise Refused("own_device", who=step.actor.name)


def show_at_the_table(room: Room[Survival]) -> None:
    """The table sees nothing private of a player with no device but their forms, so the host fills one in."""
    for forms in room.drafts.values():
        forms.pop(FORM, None)
    for who, hand in room.state.hands.items() if room.state.secret else ():
        if not room.player(who).medium.has_device:
            spread = {str(chip): room.state.thing_on(chip).text for chip in hand.spread}
            # It goes first, so that it never pushes out one that they have typed.
            room.drafts[who] = {FORM: spread | {"held": "\n".join(hand.names)}, **room.drafts.get(who, {})}
