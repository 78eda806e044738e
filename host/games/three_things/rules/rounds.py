"""The course of a round: scenario, grab, pitch, score and clean-up."""

from host.games.three_things.rules import (
    appeals,
    ballots,
    dealing,
    ending,
    forms,
    grabbing,
    guests,
    judges,
    pacing,
    rulings,
    scoring,
    solo,
    spreads,
    twists,
)
from host.games.three_things.rules.state import MAX_SCENARIO, MIN_PLAYERS, Hand, Survival
from host.rules.game import need_turn, patience_with, waiting_on
from host.rules.moves import Move, Refused
from host.rules.room import Player, Room
from host.rules.step import Step

LAST_CALL_SECONDS = 10


def needs(room: Room[Survival]) -> int:
    return 1 if room.options.judge == "auto" else MIN_PLAYERS


def choose_first_judge(step: Step[Survival], player: Player) -> None:
    step.state.first_judge, step.state.between_rounds = player.id, True


def me(step: Step[Survival], move: Move) -> None:
    if step.room.phase != "first_judge":
        raise Refused("too_late")
    step.tell("volunteered", step.actor)
    choose_first_judge(step, step.actor)


def _cast_the_next_round(step: Step[Survival]) -> tuple[bool, Player | None]:
    """Whether there is one, and its judge."""
    room, state = step.room, step.state
    timed = room.ends_at is not None
    if timed and pacing.is_last(room):
        return False, None
    owed = solo.review(step) or pacing.owes_a_last_round(room)
    if state.run:
        return state.run.left > 0, None
    if room.options.judge != "players":
        return timed or owed or state.round < room.options.rounds, None
    judge = judges.next_judge(step, endless=timed)
    if judge is None and owed:
        judge = judges.next_judge(step, endless=True)
        state.judges_to_come = []
    return judge is not None, judge


def _kind_of_round(state: Survival) -> str:
    timed = state.timed_for is not None
    if state.run and not state.last:
        return "daily_card" if state.run.daily and state.round == 1 else "solo_card"
    if state.last or not state.judgeless:
        return ("last_round" if state.last else "round") + "_auto" * state.judgeless
    if state.round == 1 and (timed or state.by_room):
        return "first_round"
    return "round_timed" if timed else "round_auto"


def _begin_round(step: Step[Survival]) -> None:
    state, options = step.state, step.room.options
    goes_on, judge = _cast_the_next_round(step)
    state.between_rounds, state.auto, state.by_room = False, options.judge == "auto", options.judge == "room"
    if not goes_on:
        ending.conclude(step)
        return
    state.round, state.passed = state.round + 1, []
    state.judge = state.due_judge = judge.id if judge else None
    state.awards = [award for award in state.awards if award.round == state.round - 1]
    state.hands = {player.id: Hand() for player in step.room.seated if player is not judge}
    for player in step.room.seated:
        state.rations.setdefault(player.id, 0)
        player.spoke = False
    pacing.begin_round(step)
    twists.choose(step)
    kind = _kind_of_round(state)
    step.tell(kind, step.room.present, round=state.round, of=options.rounds, judge=judge and judge.name)
    draw_scenario(step, blanks=True)


def draw_scenario(step: Step[Survival], *, blanks: bool) -> None:
    step.state.hands, step.state.put_aside = {player_id: Hand() for player_id in step.state.hands}, {}
    dealing.draw_card(step, blanks=blanks and not step.state.judgeless)
    if step.state.scenario:
        _begin_grab(step)
    else:
        step.wait("scenario", step.room.options.pitch_seconds)


def write_scenario(step: Step[Survival], move: Move) -> None:
    step.need_phase("scenario")
    need_turn(step)
    if len(move.text) > MAX_SCENARIO:
        raise Refused("too_long", limit=MAX_SCENARIO)
    step.state.scenario = guests.with_a_name(step.room, move.text)
    _begin_grab(step)


def miss_scenario(step: Step[Survival]) -> None:
    step.state.scenario = guests.with_a_name(step.room, forms.card(step.room)[:MAX_SCENARIO])
    if step.state.scenario:
        _begin_grab(step)
    else:
        step.tell("blank_missed", step.room.player(step.state.judge))
        draw_scenario(step, blanks=False)


def _begin_grab(step: Step[Survival]) -> None:
    state = step.state
    state.free, state.heckled, state.whistle_at = step.room.options.things == "free", False, None
    step.tell("scenario", step.room.present, scenario=state.scenario)
    if state.secret:
        spreads.deal(step)
    twists.begin(step)
    step.wait("grab", solo.grab_seconds(step.room))


def redraw(step: Step[Survival], move: Move) -> None:
    if step.room.phase not in ("scenario", "grab"):
        raise Refused("redraw_too_late")
    if not step.leads and step.sender.player != step.state.judge:
        raise Refused("judge_or_leader")
    step.room.cards_retired.append(step.state.card)
    if not dealing.playable_cards(step, blanks=False):
        raise Refused("last_card")
    if step.state.run:
        solo.spend_the_redraw(step, step.state.run)
    step.tell("redrawn", step.room.present)
    draw_scenario(step, blanks=True)


def whistle(step: Step[Survival], move: Move) -> None:
    step.need_phase("grab")
    blower = step.room.find(step.room.blower)
    blower_id = blower.id if blower and blower.present else step.room.leader
    if not step.sender.table and step.sender.player not in (step.state.judge, blower_id):
        names = [step.room.player(who).name for who in dict.fromkeys((step.state.judge, blower_id)) if who]
        raise Refused("not_your_whistle", names=names)
    blow_whistle(step)


def blow_whistle(step: Step[Survival]) -> None:
    step.state.whistle_at = step.clock
    grabbing.take_typed_things(step)
    step.tell("whistle", grabbing.slow_players(step))
    _begin_pitch(step)


def _begin_pitch(step: Step[Survival]) -> None:
    state = step.state
    before = {who: hand.names for who, hand in state.hands.items()}
    for player in grabbing.slow_players(step) if state.secret else ():
        spreads.fill(step, player.id)  # Or a plan with two Things would be the slow one's.
    twists.change_hands(step)
    for player in step.room.present:
        if player.id in before and (things := state.hands[player.id].names) != before[player.id]:
            step.tell("now_holds", player, things=things)
    # After a whistle, only players whose messages lag are waited on then, and their time is doubled.
    grace = state.nothing_held and state.whistle_at is not None
    step.wait("pitch", grabbing.LATE_GRAB_SECONDS / 2 if grace else twists.pitch_seconds(step.room))


def end_pitch(step: Step[Survival]) -> None:
    if step.state.by_room and not step.state.auto:
        ballots.begin(step)
    else:
        scoring.begin(step)


def _after_the_last_plan(step: Step[Survival]) -> None:
    room = step.room
    hopeful = [player for player in room.present if appeals.may_appeal(room, player)]
    if hopeful and pacing.is_last(room):
        step.state.last_call = True
        step.tell("last_call", hopeful)
        seconds = LAST_CALL_SECONDS * (3 if patience_with(hopeful) > 1 else 1)
        step.wait("score", min(seconds, room.options.turn_seconds))
    else:
        clean_up(step)


def clean_up(step: Step[Survival]) -> None:
    state = step.state
    playing = [player for player in step.room.present if player.id in state.hands]
    if state.run:
        solo.count_the_card(step, state.run)
    elif step.room.phase != "ballot":  # Its reveal has said it.
        tally = [(player.name, (state.hands[player.id].score or 0) * state.worth) for player in playing]
        step.tell("round_over", playing, tally=tally)
    for player in () if state.run else playing:
        step.tell("own_total", player, total=state.rations[player.id])
    is_over = state.run and not state.run.left  # To mark them away would put the end off.
    for player in () if is_over else step.room.present:
        if player.id in state.hands or player.id == state.judge:
            step.count_miss(player)
    dealing.flip_grabbed_chips(state)
    state.hands, state.put_aside, state.between_rounds, state.last_call = {}, {}, True, False


def _take_over(step: Step[Survival]) -> None:
    """SET JUDGE AUTO counts at once, so that it can rescue a game that has lost its third player."""
    step.state.auto, step.state.judge = True, None
    if step.room.phase == "first_judge":
        step.state.between_rounds = True
    elif step.room.phase == "scenario":
        draw_scenario(step, blanks=False)
    elif step.room.phase == "score":
        step.wait("score", scoring.SECONDS_TO_CHEER)


def advance(step: Step[Survival]) -> bool:
    """Take one step that waits on nobody. False when the game must wait, or is over."""
    state, room = step.state, step.room
    if not room.running or len(room.present) < needs(room):
        return False
    if state.between_rounds:
        _begin_round(step)
    elif room.phase == "ballot":
        return _advance_ballot(step)
    elif room.phase == "first_judge" and room.options.judge == "room":
        state.between_rounds = True  # In any later phase it waits a round, since Things have been seen.
    elif room.options.judge == "auto" and not state.auto:
        _take_over(step)
    elif judges.needs_replacing(room):
        judges.replace_judge(step)
    else:
        return _advance_scoring(step) if room.phase == "score" else _end_phase(step)
    return True


def _advance_ballot(step: Step[Survival]) -> bool:
    if not step.state.heats:
        ballots.credit_the_rest(step)
        clean_up(step)
    elif not waiting_on(step.room):
        ballots.close(step)
    else:
        return False
    return True


def _advance_scoring(step: Step[Survival]) -> bool:
    state = step.state
    if state.pitcher not in state.hands and not state.last_call:
        state.give_the_floor(None)
        if not scoring.call_next(step):
            _after_the_last_plan(step)
    elif state.overdue and state.reasons is not None and not step.room.held:
        rulings.rule(step)
    else:
        return False
    return True


def _end_phase(step: Step[Survival]) -> bool:
    room, appeal, waits = step.room, step.state.appeal, bool(waiting_on(step.room))
    if room.phase == "grab" and not waits:
        _begin_pitch(step)
    elif room.phase == "pitch" and not waits:
        end_pitch(step)
    elif appeal and not (waits and room.player(appeal.player).seated):
        appeals.decide(step)
    elif room.phase == "tiebreak" and ending.turn_is_over(step):
        ending.next_survivor(step)
    elif room.phase == "vote" and (not waits or len(ending.survivors(room)) < 2):
        ending.count_votes(step)
    else:
        return False
    return True
