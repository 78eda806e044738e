"""What players may do in 3 Man."""

from host.games.three_man.rules import breaches, lawmaking, races, sips, turn
from host.games.three_man.rules.state import Dice
from host.rules.game import Handler, need_turn
from host.rules.moves import Move, Refused, Sender
from host.rules.step import Step


def dice_wanted(state: Dice) -> int:
    return 1 if state.tasks and state.tasks[0].split else 2


def throw(step: Step[Dice], move: Move) -> None:
    """ROLL, or real dice in `numbers`."""
    if move.players:
        _throw_one_each(step, move)
        return
    state, player = step.state, need_turn(step) if step.room.phase != "race" else step.actor
    if step.room.phase == "race" and (player.id != state.roller or races.is_by_button(step.room)):
        raise Refused("not_now")
    step.need_phase("roll", "race", "hard_way", "challenge")
    if move.numbers:
        _check_dice(step, move.numbers)
    if step.room.phase == "race":
        turn.end_race(step)
        if state.tasks:  # More is due before the next roll.
            step.tell("race_off")
            return
    dice = move.numbers or turn.host_throws(step, dice_wanted(state), player)
    if step.room.phase == "roll":
        turn.roll(step, dice)
    elif step.room.phase == "hard_way":
        turn.throw_hard_way(step, dice)
    else:
        turn.throw_challenge(step, player, dice)


def _check_dice(step: Step[Dice], dice: tuple[int, ...]) -> None:
    if step.room.options.dice != "real":
        raise Refused("host_throws")
    if not all(1 <= die <= 6 for die in dice):
        raise Refused("bad_die")
    if len(dice) != dice_wanted(step.state):
        raise Refused("one_die" if dice_wanted(step.state) == 1 else "two_dice")


def _throw_one_each(step: Step[Dice], move: Move) -> None:
    """The table or the leader reports for both. Anybody else's word counts for their own die."""
    sender, dice = step.sender, dict(zip(move.players, move.numbers, strict=True))
    if not step.leads:
        dice = {step.actor.id: dice[step.actor.id]} if step.actor.id in dice else {}
    if not dice:
        raise Refused("own_die")
    for player, die in dice.items():
        step.sender = Sender(player)
        throw(step, Move("dice", numbers=(die,)))
    step.sender = sender


def loser(step: Step[Dice], move: Move) -> None:
    """With no player, nobody was last."""
    if step.room.phase != "race":
        raise Refused("too_late")
    if races.is_by_button(step.room):
        raise Refused("not_now")
    if not move.players:
        step.tell("race_off")
    turn.end_race(step, [step.need_present(who) for who in move.players[:1]])


def crown(step: Step[Dice], move: Move) -> None:
    step.need_phase("crown")
    if need_turn(step).id in move.players:
        raise Refused("not_yourself")
    if len(move.players) != 1:
        raise Refused("one_name")
    turn.crown(step, step.need_present(move.players[0]), "named")
    turn.task_done(step)


def give(step: Step[Dice], move: Move) -> None:
    step.need_phase("give")
    if need_turn(step).id in move.players:
        raise Refused("not_yourself")
    if len(set(move.players)) not in (1, 2):
        raise Refused("one_or_two_names")
    turn.give(step, [step.need_present(player_id) for player_id in dict.fromkeys(move.players)])


def restroom(step: Step[Dice], move: Move) -> None:
    """The sender's, unless the leader or the table names a player."""
    player = step.room.player(move.players[0]) if move.players else step.actor
    if not step.room.running:
        raise Refused("not_now")
    if player.id != step.sender.player:
        step.need_leader()
        step.need_present(player.id)
    if player.stays_away:
        raise Refused("already_away")
    player.status, player.stays_away = "away", True
    turn.crown(step, player, "restroom")


MOVES: dict[str, Handler[Dice]] = {
    "roll": throw,
    "dice": throw,
    "loser": loser,
    "tap": races.tap,
    "crown": crown,
    "give": give,
    "restroom": restroom,
    "sloppy": sips.sloppy,
    "spill": sips.spill,
    "rule": lawmaking.rule,
    "ready_rule": lawmaking.ready_rule,
    "pass": lawmaking.put_off,
    "allow_rule": lawmaking.answer_proposal,
    "veto_rule": lawmaking.answer_proposal,
    "drop": lawmaking.drop,
    "sip": breaches.sip,
}
