"""Races by button, for friends who are not in one room. Each device times its own player."""

from host.games.three_man.rules import turn
from host.games.three_man.rules.state import Dice
from host.rules.game import need_turn
from host.rules.moves import Move, Refused
from host.rules.room import Room
from host.rules.step import Step


def is_by_button(room: Room[Dice]) -> bool:
    return room.phase == "race" and bool(room.state.tasks[0].targets)


def tap(step: Step[Dice], move: Move) -> None:
    """`numbers` holds the milliseconds that they took."""
    if not is_by_button(step.room):
        raise Refused("too_late")
    player, task = need_turn(step), step.state.tasks[0]
    task.throwers.remove(player.id)
    task.thrown[player.id] = move.numbers[0]
    step.tell("tapped", player, seconds=f"{move.numbers[0] / 1000:.2f}")
    if not task.throwers:
        finish(step)


def withdraw(step: Step[Dice], absent: list[int]) -> None:
    task = step.state.tasks[0]
    task.throwers = [who for who in task.throwers if who not in absent]
    if not task.throwers:
        finish(step)


def finish(step: Step[Dice]) -> None:
    """Never tapping is slowest of all, unless nobody tapped."""
    task = step.state.tasks[0]
    times = {who: time for who, time in task.thrown.items() if step.room.player(who).present}
    slowest = task.throwers or [who for who, time in times.items() if time == max(times.values())]
    if not times or len(slowest) == len(times) + len(task.throwers):
        step.tell("race_off")
        slowest = []
    turn.end_race(step, [step.room.player(who) for who in slowest])
