"""The rules of 3 Man."""

from typing import Any

from host.games.three_man.rules import last_lap, races, ready_made, rulebook, turn
from host.games.three_man.rules.moves import MOVES, dice_wanted
from host.games.three_man.rules.options import OPTIONS
from host.games.three_man.rules.state import Dice
from host.rules.game import Game
from host.rules.room import Player, Room
from host.rules.step import Step
from host.rules.words import Words

WORDS = {"rule": Words("rule", at=("text", "row.text"))}

TITLE_WAITS_SECONDS = 10 * 60


class ThreeMan(Game[Dice]):
    name = "3man"
    state_type = Dice
    min_players = 2
    moves = MOVES
    turn_bound = frozenset({"roll", "dice", "loser", "give", "crown", "ready_rule", "pass"})
    while_paused = frozenset({"rule", "allow_rule", "veto_rule", "drop", "restroom"})
    options = OPTIONS
    words = WORDS

    def start(self, step: Step[Dice], first: Player | None) -> None:
        three_man = first or step.chance().choice(step.room.present)
        turn.crown(step, three_man, "first")
        _tell_the_rules(step, step.room.present)
        step.state.roller = three_man.id
        turn.pass_the_dice(step)

    def barely_begun(self, room: Room[Dice]) -> bool:
        return not room.state.throws

    def waiting_on(self, room: Room[Dice]) -> list[int]:
        if not room.state.tasks:
            return [room.state.roller or 0]
        task = room.state.tasks[0]
        return task.throwers or [task.player]

    def take_default(self, step: Step[Dice]) -> None:
        if step.room.phase == "roll":
            roller = step.room.player(step.state.roller)
            step.tell("roll_missed", roller)
            step.count_miss(roller)
            turn.pass_the_dice(step)
        elif races.is_by_button(step.room):
            races.finish(step)
        else:
            _act_for(step, self.waiting_on(step.room))

    def seats_changed(self, step: Step[Dice], newcomer: Player | None) -> None:
        if newcomer:
            turn.crown(step, newcomer, "newcomer")
            _tell_the_rules(step, [newcomer])
        elif not step.room.player(step.state.three_man).seated:
            _pass_the_title(step)

    def alarm(self, room: Room[Dice]) -> float | None:
        times = (room.state.title_moves_at, room.state.time_check_at)
        return min((at for at in times if at is not None), default=None)

    def settle(self, step: Step[Dice]) -> None:
        _mind_the_title(step)
        self._pass_over_the_absent(step)
        last_lap.mind_the_time(step)
        if last_lap.must_hand_on(step):
            step.tell("run_cut_short", step.room.player(step.state.roller))
            turn.pass_the_dice(step)
        if last_lap.is_over(step):
            step.tell("time_is_up", step.room.present)
            step.host_threw = True  # This bars UNDO, after which the time would still be up.
            self.finish(step)

    def _pass_over_the_absent(self, step: Step[Dice]) -> None:
        state, room = step.state, step.room
        while True:
            absent = [who for who in self.waiting_on(room) if not room.player(who).present]
            if not room.player(state.roller).seated or (absent and not state.tasks):
                turn.pass_the_dice(step)
            elif absent and races.is_by_button(step.room):
                races.withdraw(step, absent)
            elif state.tasks and _is_void(step):
                step.tell("called_off")
                turn.task_done(step)
            elif absent:
                _act_for(step, absent)
            else:
                return

    def finish(self, step: Step[Dice]) -> None:
        state, room = step.state, step.room
        tally = {player.id: state.sips.get(player.id, 0) for player in room.seated}
        winners = [player for player in room.seated if tally[player.id] == min(tally.values())]
        streak, streaker = state.best_streak
        step.tell(
            "dice_over",
            room.present,
            rolls=state.rolls,
            tally=[(player.name, tally[player.id]) for player in room.seated],
            winners=[player.name for player in winners],
        )
        if streak >= 5:
            step.tell("best_streak", room.player(streaker), streak=streak)
        state.tasks = []
        step.end(winners)

    def view(self, room: Room[Dice]) -> dict[str, Any]:
        state = room.state
        return {
            "three_man": room.name_of(state.three_man),
            "roller": room.name_of(state.roller),
            "dice": state.dice,
            "throws": state.throws,
            "dice_wanted": dice_wanted(state),
            "gesture": state.tasks[0].gesture if room.phase == "race" else None,
            "by_button": races.is_by_button(room),
            "says": state.says,
            "standing_rules": rulebook.texts_of(room),
            "ready_rules": (
                state.tasks[0].offers
                if room.phase == "make"
                else ready_made.unused(room)[: ready_made.OFFERED]
            ),
            "last_lap": room.running and state.last_lap is not None,
            "times": [
                {"name": name, "seconds": time / 1000}
                for who, time in sorted(state.times.items(), key=lambda entry: entry[1])
                if (name := room.name_of(who))
            ],
            "dealt": [
                {"name": name, "sips": blow.sips, "told": blow.told, "water": blow.water, "why": blow.why}
                for blow in state.dealt
                if (name := room.name_of(blow.player))
            ],
        }

    def view_of(self, room: Room[Dice], player: Player, *, own: bool) -> dict[str, Any]:
        state = room.state
        return {
            "sips": state.sips.get(player.id, 0),
            "spills": state.spills.get(player.id, 0),
            "earned_rules": state.earned.count(player.id) if room.running else 0,
            "has_called": player.id in state.called,
        }


def _tell_the_rules(step: Step[Dice], players: list[Player]) -> None:
    if rules := rulebook.texts_of(step.room):
        step.tell("rules_stand", players, rules=rules)


def _pass_the_title(step: Step[Dice]) -> None:
    if heirs := step.room.others_from(step.state.three_man):
        turn.crown(step, heirs[0], "heir")


def _mind_the_title(step: Step[Dice]) -> None:
    state, three_man = step.state, step.room.player(step.state.three_man)
    if three_man.present:
        state.title_moves_at = None
    elif three_man.seated and state.title_moves_at is None:
        state.title_moves_at = step.clock + TITLE_WAITS_SECONDS
    elif not three_man.seated or step.clock + 0.001 >= (state.title_moves_at or 0):
        _pass_the_title(step)


def _is_void(step: Step[Dice]) -> bool:
    """Whether the first task has lost its point: a party to it left, or the title has moved."""
    task = step.state.tasks[0]
    if task.phase == "crown":
        return task.player != step.state.three_man or step.room.player(task.player).stays_away
    parties = () if task.phase == "race" else task.targets
    return not all(step.room.player(who).seated for who in (task.player, *parties))


def _act_for(step: Step[Dice], absent: list[int]) -> None:
    """The first task's default action."""
    others = step.room.others_from(step.state.roller)
    match step.room.phase:
        case "race":
            step.tell("race_off")
            turn.end_race(step)
        case "crown":
            turn.crown(step, step.chance().choice(others), "random")
            turn.task_done(step)
        case "make":
            turn.save_the_rule(step)
        case "give":
            step.tell("host_picks")
            turn.give(step, others[:1])
        case "hard_way":
            thrower = step.room.player(absent[0])
            step.tell("host_throws_for", thrower)
            turn.throw_hard_way(step, turn.host_throws(step, 2, thrower))
        case _:
            players = [step.room.player(who) for who in absent]
            step.tell("host_throws_for", players)
            for player in players:
                turn.throw_challenge(step, player, turn.host_throws(step, dice_wanted(step.state), player))
