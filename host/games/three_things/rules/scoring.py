"""Scoring a round, player by player."""

import msgspec

from host.games.three_things.rules import audience, forms, pitching, ranking, tonight
from host.games.three_things.rules.state import Award, Survival
from host.rules.game import need_turn
from host.rules.moves import Move, Refused, Sender
from host.rules.room import Player, Room
from host.rules.step import Step

MAX_REMARK = 300
SECONDS_TO_CHEER = 2  # Between a plan and the host's ruling on it.


class Verdict(msgspec.Struct, frozen=True):
    player: int
    count: int
    passed: tuple[str, ...] | None = None


class Count(Move, frozen=True, kw_only=True):
    """`text` is the judge's remark."""

    verdicts: tuple[Verdict, ...]


def begin(step: Step[Survival]) -> None:
    step.room.phase = "score"
    step.host_threw |= step.state.secret  # UNDO could lead back to a vote on plans whose writers are known.
    audience.keep_answers(step.room)
    pitching.put_away_old_pitches(step.state)


def call_next(step: Step[Survival]) -> bool:
    """Read out the next plan, clockwise from the judge. False when none is left."""
    state = step.state
    for who in [who for who, hand in state.hands.items() if hand.score is None]:
        forms.take_plan(step.room, who)
        if state.hands[who].unheard is None:
            state.hands[who].unheard = state.hands[who].plan
    for player in step.room.ring(state.judge):
        hand = state.hands.get(player.id)
        if hand is None or hand.score is not None:
            continue
        if hand.things and (hand.plan or (player.present and (hand.aloud or not state.auto))):
            state.give_the_floor(player.id)
            pitching.read_out(step, player, "pitch")
            step.wait("score", SECONDS_TO_CHEER if state.auto else step.room.options.pitch_seconds)
            return True
        credit(step, player, Award(player.id, state.round, 0))
        if player.present:
            step.tell("planless" if hand.things else "empty_handed", player)
    return False


def count(step: Step[Survival], move: Move) -> None:
    assert isinstance(move, Count)
    if all(mendable(step.room, step.sender.player, verdict.player) for verdict in move.verdicts):
        for verdict in move.verdicts:
            _mend(step, verdict)
    else:
        _give(step, move)


def _give(step: Step[Survival], move: Count) -> None:
    if step.room.phase != "score":
        raise Refused("not_now")
    if step.state.auto or step.state.overdue:
        raise Refused("host_judges")
    judge, state = need_turn(step), step.state
    for verdict in sorted(move.verdicts, key=lambda verdict: verdict.player != state.pitcher):
        player, hand = step.room.player(verdict.player), state.hands.get(verdict.player)
        if hand is None or player is judge:
            raise Refused("not_in_round", who=player.name)
        if hand.score is not None and (hand.things or verdict.count):
            raise Refused("already_scored", who=player.name)
        if not 0 <= verdict.count <= len(hand.things):
            raise Refused("count_too_high", who=player.name, most=len(hand.things))
        if hand.score is not None:
            continue
        if player.id != state.pitcher and hand.plan and hand.things:
            pitching.read_out(step, player, "pitch")
        passed = None if verdict.passed is None else list(verdict.passed)
        given = Award(player.id, state.round, verdict.count, passed, move.text[:MAX_REMARK])
        given.judge, given.held = judge.id, len(hand.things)
        award(step, player, given)
    if move.text:
        scored = [step.room.player(verdict.player) for verdict in move.verdicts]
        step.tell("remark", scored, judge=judge.name, text=move.text[:MAX_REMARK])


def take_the_judges_form(step: Step[Survival]) -> bool:
    """Whether any Thing was ticked there, and so the plan is scored."""
    state, judge, sender = step.state, pitching.acting_judge(step.room), step.sender
    passed, remark = forms.verdict(step.room, judge)
    if passed:
        step.sender = Sender(judge)
        _give(step, Count("count", text=remark, verdicts=(Verdict(state.pitcher or 0, len(passed), passed),)))
        step.sender = sender
    elif remark:
        pitcher = step.room.player(state.pitcher)
        step.tell("remark", [pitcher], judge=step.room.name_of(judge), text=remark[:MAX_REMARK])
    return bool(passed)


def mendable(room: Room[Survival], judge: int | None, player: int) -> Award | None:
    """The score that this judge gave this player, until the next round's scoring begins."""
    state = room.state
    round = state.round - (room.phase in ("scenario", "grab", "pitch"))
    given = (each for each in state.awards if (each.judge, each.player, each.round) == (judge, player, round))
    return next(given, None) if judge and not state.survivors else None


def _mend(step: Step[Survival], verdict: Verdict) -> None:
    state, player = step.state, step.room.player(verdict.player)
    given = mendable(step.room, step.sender.player, player.id)
    assert given
    if not 0 <= verdict.count <= given.held:
        raise Refused("count_too_high", who=player.name, most=given.held)
    if verdict.count == given.count:
        raise Refused("already_scored", who=player.name)
    state.rations[player.id] += (verdict.count - given.count) * given.worth
    step.tell("mended", player, count=verdict.count, old=given.count, judge=step.actor.name)
    given.count, given.passed = verdict.count, None if verdict.passed is None else list(verdict.passed)
    if given.round == state.round and player.id in state.hands:
        state.hands[player.id].score = given.count


def award(step: Step[Survival], player: Player, given: Award) -> None:
    if forms.take_plan(
        step.room, player.id, only_adds=True
    ):  # Too late for the judge, but not for the recap.
        for pitch in (each for each in step.state.pitches if each.player == player.id):
            pitch.plan = step.state.hands[player.id].plan
    last = next((old.count for old in step.state.awards if old.player == player.id), None)
    credit(step, player, given)
    held = len(step.state.hands[player.id].things)
    step.tell("awarded", player, count=given.count, passed=given.passed, held=held, last=last)


def credit(step: Step[Survival], player: Player, given: Award) -> None:
    state = step.state
    hand = state.hands.get(player.id) or state.put_aside[player.id]
    hand.score, given.worth = given.count, state.worth
    state.rations[player.id] = state.rations.get(player.id, 0) + given.rations
    if player.present or hand.plan or given.count:
        ranking.note_played(state, player.id)
    state.awards.append(given)
    if hand.plan:
        tonight.note(step.room, player.id, given.rulings)
    if state.pitcher == player.id:
        state.give_the_floor(None)
