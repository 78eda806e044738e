"""Who is ahead: by rations, or by rations a round where the clock gave some more rounds than others."""

from fractions import Fraction

from host.games.three_things.rules.state import Survival
from host.rules.room import Player, Room


def note_played(state: Survival, player_id: int) -> None:
    state.played[player_id] = state.played.get(player_id, 0) + 1
    state.rounds_played = state.round


def is_per_round(room: Room[Survival]) -> bool:
    state = room.state
    counts = {state.played.get(player.id, 0) for player in room.seated if player.id in state.rations}
    return state.timed_for is not None and len(counts) > 1


def played_enough(state: Survival, player_id: int) -> bool:
    return 2 * state.played.get(player_id, 0) >= state.rounds_played


def merit(room: Room[Survival], player_id: int) -> Fraction:
    """Higher is better. Too few rounds put a player below all who played enough, in the same order."""
    state, rations = room.state, room.state.rations.get(player_id, 0)
    if not is_per_round(room):
        return Fraction(rations)
    rate = Fraction(rations, max(1, state.played.get(player_id, 0)))
    return rate if played_enough(state, player_id) else -1 / (1 + rate)


def leaders(room: Room[Survival]) -> list[Player]:
    merits = {player.id: merit(room, player.id) for player in room.seated}
    return [player for player in room.seated if merits[player.id] == max(merits.values())]
