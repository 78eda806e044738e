"""How long a game lasts: by laps, by rounds or by the clock."""

from statistics import mean

from host.games.three_things.rules import ballots, twists
from host.games.three_things.rules.state import MIN_PLAYERS, Survival
from host.rules.length import LARGE_PARTY
from host.rules.options import Value
from host.rules.room import Room
from host.rules.step import Step

ONE_LAP_ABOVE = LARGE_PARTY - 1
MINUTES_A_ROUND = 2.5  # The card, grabbing and writing.
MINUTES_A_VERDICT, MINUTES_AN_ENTRY, MINUTES_A_HEAT = 0.5, 0.25, 0.5
LONG_GAME_MINUTES, FEW_ROUNDS = 45, 3
ROUNDS_TIMED = 3
LAST_WITHIN = 1.5  # Rounds. With less time than this, one more ends nearer the hour than two.
AN_INSTANT = 0.01  # Seconds, since the clock is a sum of floats.


def is_last(room: Room[Survival]) -> bool:
    state = room.state
    if room.ends_at is not None:
        return state.last and state.timed_for == room.ends_at
    if state.judgeless:
        return not state.run and state.round >= room.options.rounds
    return state.lap >= room.options.laps and not state.judges_to_come


def owes_a_last_round(room: Room[Survival]) -> bool:
    """Clearing `minutes`, or SET JUDGE ROOM, may find the game past its length already."""
    state = room.state
    changed = state.timed_for is not None or (room.options.judge == "room" and not state.by_room)
    return changed and not state.last


def begin_round(step: Step[Survival]) -> None:
    """The first is never called the last beforehand, since nobody knows yet how fast this party is."""
    state, left = step.state, step.seconds_to_play
    if state.began_at is not None:
        state.took = [*state.took, step.clock - state.began_at][-ROUNDS_TIMED:]
    state.began_at, state.timed_for = step.clock, step.room.ends_at
    if left is None:
        state.last = is_last(step.room)
    else:
        state.last = left <= AN_INSTANT or (bool(state.took) and left < LAST_WITHIN * mean(state.took))


def alarm(room: Room[Survival]) -> float | None:
    state = room.state
    return room.ends_at if state.round and not (state.survivors or is_last(room)) else None


def call_time(step: Step[Survival]) -> None:
    """A round that outlasts the minutes becomes the last."""
    state, due = step.state, alarm(step.room)
    if due is None or step.clock < due - AN_INSTANT or state.between_rounds:
        return
    state.last, state.timed_for = True, due
    step.tell("time_is_up", step.room.present)
    if twists.are_on(step.room) and state.worth == 1 and all(a.round != state.round for a in state.awards):
        state.worth = 2
        step.tell("twist", step.room.present, twist=twists.DOUBLE)


def rounds_left(room: Room[Survival]) -> int:
    """Counting this one, and `minutes` apart."""
    state, options, players = room.state, room.options, len(room.present)
    if room.running and options.judge != "players":
        return max(1, options.rounds - max(0, state.round - 1))
    if room.running and state.lap:
        return 1 + len(state.judges_to_come) + max(0, options.laps - state.lap) * players
    return _rounds_in_a_game(room)


def _rounds_in_a_game(room: Room[Survival]) -> int:
    options = room.options
    return (
        options.laps * max(len(room.present), MIN_PLAYERS) if options.judge == "players" else options.rounds
    )


def minutes_a_round(room: Room[Survival]) -> float:
    players = len(room.present)
    if room.options.judge == "room":
        return MINUTES_A_ROUND + MINUTES_AN_ENTRY * players + MINUTES_A_HEAT * ballots.heats_for(players)
    return MINUTES_A_ROUND + MINUTES_A_VERDICT * players


def usual_minutes(room: Room[Survival]) -> float:
    return _rounds_in_a_game(room) * minutes_a_round(room)


def shorter(room: Room[Survival]) -> dict[str, Value]:
    options = room.options
    if options.judge == "players":
        return {"judge": "room"}
    is_long = usual_minutes(room) > LONG_GAME_MINUTES and options.rounds > FEW_ROUNDS
    return {"rounds": FEW_ROUNDS} if is_long else {}
