"""The course of a round: scenario, grab, pitch, score and clean-up."""

from host.games.three_things.rules import (
    appeals,
    dealing,
    ending,
    forms,
    grabbing,
    guests,
    judges,
    rulings,
    scoring,
)
from host.games.three_things.rules.state import MAX_SCENARIO, Hand, Survival
from host.rules.game import need_turn, patience_with, waiting_on
from host.rules.moves import Move, Refused
from host.rules.room import Player, Room
from host.rules.step import Step

MIN_PLAYERS = 3
LAST_CALL_SECONDS = 10


def needs(room: Room[Survival]) -> int:
    return 1 if room.options.judge == "auto" else MIN_PLAYERS


def is_last(room: Room[Survival]) -> bool:
    state = room.state
    if state.auto:
        return state.round >= room.options.rounds
    return state.lap >= room.options.laps and not state.judges_to_come


def choose_first_judge(step: Step[Survival], player: Player) -> None:
    step.state.first_judge, step.state.between_rounds = player.id, True


def me(step: Step[Survival], move: Move) -> None:
    if step.room.phase != "first_judge":
        raise Refused("too_late")
    step.tell("volunteered", step.actor)
    choose_first_judge(step, step.actor)


def _begin_round(step: Step[Survival]) -> None:
    state, options = step.state, step.room.options
    state.between_rounds, state.auto = False, options.judge == "auto"
    judge = None if state.auto else judges.next_judge(step)
    if state.round >= options.rounds if state.auto else judge is None:
        ending.conclude(step)
        return
    state.round += 1
    state.judge = state.due_judge = judge.id if judge else None
    state.awards = [award for award in state.awards if award.round == state.round - 1]
    state.hands = {player.id: Hand() for player in step.room.seated if player is not judge}
    for player in step.room.seated:
        state.rations.setdefault(player.id, 0)
        player.spoke = False
    kind = ("last_round" if is_last(step.room) else "round") + "_auto" * state.auto
    step.tell(kind, step.room.present, round=state.round, of=options.rounds, judge=judge and judge.name)
    draw_scenario(step, blanks=True)


def draw_scenario(step: Step[Survival], *, blanks: bool) -> None:
    step.state.hands, step.state.put_aside = {player_id: Hand() for player_id in step.state.hands}, {}
    dealing.draw_card(step, blanks=blanks and not step.state.auto)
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
    step.wait("grab", step.room.options.grab_seconds)


def redraw(step: Step[Survival], move: Move) -> None:
    if step.room.phase not in ("scenario", "grab"):
        raise Refused("redraw_too_late")
    if not step.leads and step.sender.player != step.state.judge:
        raise Refused("judge_or_leader")
    step.room.cards_retired.append(step.state.card)
    if not dealing.playable_cards(step, blanks=False):
        raise Refused("last_card")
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
    # Only players whose messages lag are waited on then, and their time is doubled.
    grace = grabbing.LATE_GRAB_SECONDS / 2
    step.wait("pitch", grace if step.state.nothing_held else step.room.options.pitch_seconds)


def _after_the_last_plan(step: Step[Survival]) -> None:
    room = step.room
    hopeful = [player for player in room.present if appeals.may_appeal(room, player)]
    if hopeful and is_last(room):
        step.state.last_call = True
        step.tell("last_call", hopeful)
        seconds = LAST_CALL_SECONDS * (3 if patience_with(hopeful) > 1 else 1)
        step.wait("score", min(seconds, room.options.turn_seconds))
    else:
        clean_up(step)


def clean_up(step: Step[Survival]) -> None:
    state = step.state
    playing = [player for player in step.room.present if player.id in state.hands]
    step.tell(
        "round_over", playing, tally=[(player.name, state.hands[player.id].score) for player in playing]
    )
    for player in playing:
        step.tell("own_total", player, total=state.rations[player.id])
    for player in step.room.present:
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
    elif room.options.judge == "auto" and not state.auto:
        _take_over(step)
    elif judges.needs_replacing(room):
        judges.replace_judge(step)
    else:
        return _advance_scoring(step) if room.phase == "score" else _end_phase(step)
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
        step.wait("pitch", room.options.pitch_seconds)
    elif room.phase == "pitch" and not waits:
        scoring.begin(step)
    elif appeal and not (waits and room.player(appeal.player).seated):
        appeals.decide(step)
    elif room.phase == "tiebreak" and ending.turn_is_over(step):
        ending.next_survivor(step)
    elif room.phase == "vote" and (not waits or len(ending.survivors(room)) < 2):
        ending.count_votes(step)
    else:
        return False
    return True
