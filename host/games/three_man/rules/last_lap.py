"""A game with `minutes`: calling the last lap of the dice in time, and keeping it to that time."""

import math

from host.games.three_man.rules.state import Dice, LastLap
from host.rules.step import Step

TURNS_TIMED = 16
LEAST_OVERTIME, MOST_OVERTIME = 5, 60  # Seconds.
_EARLY = 0.001  # An alarm may ring this much before its time, by rounding.


def note_new_turn(step: Step[Dice]) -> None:
    state = step.state
    state.turns_began = [*state.turns_began[1 - TURNS_TIMED :], round(step.clock, 1)]
    if state.last_lap and state.roller:
        state.last_lap.done.append(state.roller)


def has_had_last_turn(state: Dice, player_id: int | None) -> bool:
    return state.last_lap is not None and player_id in state.last_lap.done


def mind_the_time(step: Step[Dice]) -> None:
    """Calls the last lap, or calls it off, and sets the alarm."""
    room, state, left = step.room, step.state, step.seconds_to_play
    if state.last_lap and state.last_lap.ends_at != room.ends_at:
        state.last_lap = None
        step.tell("last_lap_off", room.present)
    if left is None or room.ends_at is None:
        state.minutes_left = state.time_check_at = None
        return
    lap = _lap_seconds(step)
    if state.last_lap is None and left <= lap + _EARLY:
        overtime = min(max(lap / 2, LEAST_OVERTIME), MOST_OVERTIME)
        state.last_lap = LastLap(room.ends_at, room.ends_at + overtime, max(left, 0) / len(room.present))
        if not is_over(step):
            step.tell("last_lap", room.present, roller=room.player(state.roller).name)
    # It rings at each whole minute too, since those who ask how long is left have no clock.
    state.minutes_left = max(0, math.ceil((left - _EARLY) / 60))
    next_minute = [room.ends_at - 60 * (state.minutes_left - 1)] if state.minutes_left else []
    state.time_check_at = min([*next_minute, state.last_lap.cut_at if state.last_lap else room.ends_at - lap])


def _lap_seconds(step: Step[Dice]) -> float:
    """At the pace of the latest turns, of which the present one counts as half. At most half of the game."""
    began = step.state.turns_began or [step.clock]
    turn = max(0, step.clock - began[0]) / (len(began) - 0.5)
    return min(turn * len(step.room.present), step.room.options.minutes * 60 / 2)


def must_hand_on(step: Step[Dice]) -> bool:
    """Whether one more roll of this run would eat into the time of those who still have a turn to come."""
    room, state, lap = step.room, step.state, step.state.last_lap
    if lap is None or room.phase != "roll" or not state.streak or step.new_wait is None:
        return False
    to_come = [player for player in room.others_from(state.roller) if player.id not in lap.done]
    return lap.ends_at - step.clock <= lap.share * len(to_come)


def is_over(step: Step[Dice]) -> bool:
    lap = step.state.last_lap
    return lap is not None and (step.state.roller in lap.done or step.clock + _EARLY >= lap.cut_at)
