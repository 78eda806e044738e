"""Races by button, for friends who are not in one room. Each device times its own player."""

from host.games.three_man.rules import turn
from host.games.three_man.rules.state import Dice, Task
from host.rules.game import need_turn
from host.rules.moves import Move, Refused
from host.rules.room import Room
from host.rules.step import Step

# Milliseconds. No thumb is quicker than the first, and the network is allowed the second.
QUICKEST, LONGEST_LAG, LONGEST = 100, 1500, 999_999


def is_by_button(room: Room[Dice]) -> bool:
    return room.phase == "race" and bool(room.state.tasks[0].targets)


def tap(step: Step[Dice], move: Move) -> None:
    """`numbers` holds the milliseconds that they took, where their device could tell."""
    if not is_by_button(step.room):
        raise Refused("too_late")
    player, task = need_turn(step), step.state.tasks[0]
    task.throwers.remove(player.id)
    time = task.thrown[player.id] = step.state.times[player.id] = _believed(step, task, move.numbers)
    step.tell("tapped", player, seconds=f"{time / 1000:.2f}")
    if not task.throwers:
        finish(step)


def _believed(step: Step[Dice], task: Task, claimed: tuple[int, ...]) -> int:
    """A device's time stands as far as the host's own clock allows it. One that is not believed is the slowest yet."""
    began, wait = task.began or (step.clock, step.room.waits)
    elapsed = round((step.clock - began) * 1000)
    if claimed and claimed[0] >= QUICKEST and wait == step.room.waits:
        return min(max(claimed[0], elapsed - LONGEST_LAG), LONGEST)
    return max([elapsed, *(time + 10 for time in task.thrown.values())])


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
