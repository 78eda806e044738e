"""Appealing one of the host's rulings to the other players."""

from host.games.three_things.rules import tonight
from host.games.three_things.rules.state import Appeal, Award, Pitch, Survival
from host.rules.game import patience_with, waiting_on
from host.rules.moves import Move, Refused
from host.rules.room import Player, Room
from host.rules.step import Step

SECONDS_ON_RETURN = 10  # At least, for the phase that an appeal broke into.


def last_scoring(state: Survival, player_id: int) -> tuple[Pitch, Award] | None:
    for pitch in state.pitches:
        for award in state.awards:
            if pitch.player == award.player == player_id and pitch.round == award.round:
                return pitch, award
    return None


def refused_things(state: Survival, player_id: int) -> list[str]:
    scoring = None if state.survivors else last_scoring(state, player_id)
    return [ruling.thing for ruling in scoring[1].rulings if not ruling.passed] if scoring else []


def may_appeal(room: Room[Survival], player: Player) -> list[str]:
    allowed = room.running and room.state.auto and len(room.present) > 1 and room.phase != "appeal"
    return refused_things(room.state, player.id) if allowed and player.id not in room.state.appellants else []


def appeal(step: Step[Survival], move: Move) -> None:
    room, state, player = step.room, step.state, step.actor
    things = refused_things(state, player.id)
    for bars, code in (
        (not state.auto, "appeal_to_judge"),
        (len(room.present) < 2, "appeal_alone"),
        (player.id in state.appellants, "appealed_once"),
        (room.phase == "appeal", "not_now"),
        (not things, "nothing_to_appeal"),
    ):
        if bars:
            raise Refused(code)
    named = list(move.words) or things
    if len(named) > 1 or named[0] not in things:
        raise Refused("appeal_what", things=things)
    left = room.timer.ends_at - step.clock if room.timer else 0
    left /= patience_with(waiting_on(room))  # It will be stretched again.
    state.appeal = Appeal(player.id, named[0], room.phase, max(left, SECONDS_ON_RETURN))
    state.appellants.append(player.id)
    step.tell("appealed", player, thing=named[0])
    step.wait("appeal", room.options.turn_seconds)


def voters(room: Room[Survival]) -> list[int]:
    case = room.state.appeal
    return [p.id for p in room.present if p.id not in (case.player, *case.unfair)] if case else []


def vote(step: Step[Survival], move: Move) -> None:
    case = step.state.appeal
    if case is None:
        raise Refused("too_late" if step.state.appellants else "not_now")
    if step.actor.id == case.player:
        raise Refused("own_appeal")
    case.unfair[step.actor.id] = move.name == "unfair"
    step.tell("appeal_vote", step.actor)


def decide(step: Step[Survival]) -> None:
    state, case = step.state, step.state.appeal
    assert case
    player, scoring = step.room.player(case.player), last_scoring(state, case.player)
    votes = [unfair for voter, unfair in case.unfair.items() if step.room.player(voter).seated]
    won = 2 * sum(votes) > len(votes)
    if won and scoring:
        award = scoring[1]
        overturned = next(ruling for ruling in award.rulings if ruling.thing == case.thing)
        overturned.reason, overturned.remark = "appealed", ""
        award.count, award.passed = award.count + 1, [r.thing for r in award.rulings if r.passed]
        state.rations[player.id] += award.worth
        tonight.note(step.room, player.id, award.rulings)
        if award.round == state.round and player.id in state.hands:
            state.hands[player.id].score = award.count
    step.tell("appeal_won" if won else "appeal_lost", player, thing=case.thing)
    state.appeal = None
    step.wait(case.phase, case.seconds)
