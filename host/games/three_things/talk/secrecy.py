"""Where the room votes, a message is read in a room that holds nothing which its sender may not know."""

import dataclasses

import msgspec

from host.games.three_things.rules.state import Survival
from host.talk.hearing.phrases import Situation


def as_they_see_it(situation: Situation) -> Situation:
    """So that no reading, and no question back, can depend on somebody else's Things."""
    state: Survival = situation.room.state
    if not state.secret or situation.room.phase not in ("grab", "pitch", "ballot", "appeal"):
        return situation
    player = None if is_spoken_for(situation) else situation.player
    hands = {who: hand for who, hand in state.hands.items() if player and who == player.id}
    spread = {chip for hand in hands.values() for chip in hand.spread}
    chips = [chip if number in spread else ("", "") for number, chip in enumerate(state.chips, 1)]
    state = msgspec.structs.replace(state, hands=hands, chips=chips)
    return dataclasses.replace(situation, room=msgspec.structs.replace(situation.room, state=state))


def is_spoken_for(situation: Situation) -> bool:
    """The table speaks for a player whose secrets it may not hear."""
    player = situation.player
    return bool(situation.room.state.secret and situation.table and player and player.medium.has_device)
