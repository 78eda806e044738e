"""A turn of 3 Man: the roll, then whatever it left to do."""

from collections.abc import Sequence

from host.games.three_man.rules import feats, last_lap, ready_made, table
from host.games.three_man.rules.sips import deal
from host.games.three_man.rules.state import Dice, Task
from host.rules.room import Player, Row, Undo
from host.rules.step import Step


def host_throws(step: Step[Dice], count: int, player: Player | None = None) -> list[int]:
    """Where the dice are real, the player may yet say what they really show."""
    chance = step.chance()
    dice = [chance.randint(1, 6) for _ in range(count)]
    if player and step.room.options.dice == "real":
        throw = step.threw_for = step.threw_for or Undo("dice", player.id)
        throw.owners, throw.numbers = (*throw.owners, player.id), (*throw.numbers, *dice)
    else:
        step.host_threw = True
    return dice


def _show(step: Step[Dice], kind: str, player: Player, dice: Sequence[int]) -> None:
    step.state.dice, step.state.dealt, step.state.says, step.state.times = list(dice), [], [], {}
    step.state.throws += 1
    step.state.called = []
    step.tell(kind, player, dice=list(dice))


def crown(step: Step[Dice], player: Player, why: str) -> None:
    state = step.state
    state.three_man, state.title_moves_at, state.suffered = player.id, None, 0
    state.reign, state.last_reign = 0, state.reign
    feats.add(state, "crowns", player.id)
    step.tell(f"crowned_{why}", player)


def next_task(step: Step[Dice]) -> None:
    """Wait for the first thing that is left to do, or else for the next roll."""
    seconds = step.room.options.turn_seconds
    if step.state.tasks:
        phase = step.state.tasks[0].phase
        step.wait(phase, seconds / 3 if phase == "race" else seconds)
        if phase == "race":
            _start_race(step, step.state.tasks[0])
        elif phase == "make":
            step.state.tasks[0].offers = step.chance().sample(
                ready_made.unused(step.room), ready_made.OFFERED
            )
    else:
        step.room.player(step.state.roller).spoke = False
        step.wait("roll", seconds)


def _start_race(step: Step[Dice], task: Task) -> None:
    with_buttons = [player for player in step.room.present if player.medium.has_buttons]
    if step.room.options.race == "buttons" and len(with_buttons) > 1:
        task.targets = [player.id for player in with_buttons]
        task.throwers, task.began = list(task.targets), (step.clock, step.room.waits)
        step.tell("race_by_button", with_buttons)
    else:
        step.tell("race", step.room.present, gesture=task.gesture)


def task_done(step: Step[Dice]) -> None:
    del step.state.tasks[0]
    next_task(step)


def pass_the_dice(step: Step[Dice]) -> None:
    state = step.state
    last_lap.note_new_turn(step)
    if others := step.room.others_from(state.roller):
        state.roller = min(others, key=lambda other: last_lap.has_had_last_turn(state, other.id)).id
    state.tasks, state.streak = [], 0
    state.quiet_turns += 1
    next_task(step)


def save_the_rule(step: Step[Dice]) -> None:
    """Play goes on, and the rule that was earned can still be made."""
    step.tell("rule_saved", step.room.player(step.state.tasks[0].player))
    task_done(step)


def roll(step: Step[Dice], dice: Sequence[int]) -> None:
    state, roller = step.state, step.room.player(step.state.roller)
    three_man = step.room.player(state.three_man)
    rows, threes, doubles = table.matching(step.room.house_rules, dice), dice.count(3), dice[0] == dice[1]
    _show(step, "rolled", roller, dice)
    state.rolls += 1
    state.streak += 1
    state.best_streak = max(state.best_streak, (state.streak, roller.id), key=lambda best: best[0])
    _note_feats(state, roller, three_man, doubles=doubles)
    if not (rows or threes or doubles):
        feats.add(state, "blanks", roller.id, state.streak == 1)
        step.tell("nothing", roller, streak=state.streak)
        pass_the_dice(step)
        return
    if threes:
        _hit_three_man(step, three_man, threes, "three")
    for row in rows:
        _apply_row(step, row, roller)
    state.tasks = [
        Task("race", roller.id, gesture=row.text, sips=row.sips) for row in rows if row.effect == "race"
    ]
    hard_way = any(row.effect == "hard_way" for row in rows)
    if hard_way:
        step.tell("hard_way", three_man)
        state.tasks.append(Task("hard_way", three_man.id))
    if roller is three_man and (threes or hard_way):
        state.tasks.append(Task("crown", roller.id))
    if any(row.effect == "make" for row in rows):
        state.earned.append(roller.id)
        state.tasks.append(Task("make", roller.id))
    if doubles:
        state.tasks.append(Task("give", roller.id))
    state.interrupted = bool(state.tasks)
    next_task(step)


def _note_feats(state: Dice, roller: Player, three_man: Player, *, doubles: bool) -> None:
    state.reign += 1
    feats.add(state, "rolls", roller.id)
    feats.add(state, "doubles", roller.id, doubles)
    feats.record(state, "streak", roller.id, state.streak)
    feats.record(state, "reign", three_man.id, state.reign)


def _hit_three_man(step: Step[Dice], player: Player, sips: int, why: str) -> None:
    if player.id == step.state.three_man:
        step.state.suffered += sips
    deal(step, [player], sips, why)


def _apply_row(step: Step[Dice], row: Row, roller: Player) -> None:
    others = step.room.others_from(roller.id)
    if row.effect == "say":
        step.state.says.append(row.text)
        step.tell("house_says", step.room.present, text=row.text)
    elif row.effect == "three_man":
        _hit_three_man(step, step.room.player(step.state.three_man), row.sips, row.effect)
    elif drinkers := {
        "roller": [roller],
        "ahead": others[:1],
        "behind": others[-1:],
        "across": [others[(len(others) - 1) // 2]],
        "everyone": step.room.present,
    }.get(row.effect):
        deal(step, drinkers, row.sips, row.effect)


def end_race(step: Step[Dice], losers: Sequence[Player] = ()) -> None:
    if losers:
        step.tell("lost_race", losers)
        for loser in losers:
            feats.add(step.state, "races_lost", loser.id)
        deal(step, losers, step.state.tasks[0].sips, "race")
    task_done(step)


def throw_hard_way(step: Step[Dice], dice: Sequence[int]) -> None:
    player = step.room.player(step.state.tasks[0].player)
    _show(step, "threw", player, dice)
    _hit_three_man(step, player, sum(dice), "hard_way")
    task_done(step)


def give(step: Step[Dice], targets: Sequence[Player]) -> None:
    ids = [player.id for player in targets]
    roller = step.room.player(step.state.roller)
    step.state.tasks[0] = Task("challenge", roller.id, targets=ids, throwers=list(ids), split=len(ids) == 2)
    for target in ids:
        feats.add(step.state, f"gave {roller.id}", target)
        feats.add(step.state, "given", target)
    step.tell("given_split" if len(ids) == 2 else "given", targets, giver=roller.name)
    next_task(step)


def throw_challenge(step: Step[Dice], player: Player, dice: Sequence[int]) -> None:
    task = step.state.tasks[0]
    _show(step, "threw", player, dice)
    if task.split:
        _throw_one_of_two(step, task, player, dice[0])
    elif dice[0] != dice[1]:
        deal(step, [player], sum(dice), "challenge")
        task_done(step)
    else:
        task.throwers = list(task.targets) if player.id == task.player else [task.player]
        task.split = len(task.throwers) == 2
        step.tell("bounced", [step.room.player(thrower) for thrower in task.throwers])
        next_task(step)


def _throw_one_of_two(step: Step[Dice], task: Task, player: Player, die: int) -> None:
    task.throwers.remove(player.id)
    task.thrown[player.id] = die
    if task.throwers:
        return
    (low, lower), (high, _) = sorted((die, thrower) for thrower, die in task.thrown.items())
    if low != high:
        deal(step, [step.room.player(lower)], high, "lower")
        task_done(step)
    else:
        task.throwers, task.thrown, task.split = [task.player], {}, False
        step.tell("matched", step.room.player(task.player))
        next_task(step)
