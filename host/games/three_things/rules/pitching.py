"""Writing plans, reading them out and cheering them."""

import msgspec

from host.games.three_things.rules import audience, forms, grabbing, ranking, twists
from host.games.three_things.rules.state import MAX_PLAN, Hand, Pitch, Survival, Thing
from host.rules import drafts
from host.rules.moves import Move, Refused
from host.rules.room import Player, Room, Undo
from host.rules.step import Step


class Plan(Move, frozen=True, kw_only=True):
    """`text` is the plan. `numbers` or `words` hold a grab that came with it."""

    covers: tuple[str, ...] = ()
    replaces: bool = False  # The plan so far, unless that has been read out.
    form: tuple[tuple[str, str], ...] | None = None  # In place of `text`: what was typed for each Thing.


def _unscored_hand(step: Step[Survival]) -> Hand:
    if step.room.phase == "tiebreak" and step.actor.id != step.state.pitcher:
        raise Refused("not_your_turn", waiting_on=[step.room.player(step.state.pitcher).name])
    if step.room.phase == "ballot":
        raise Refused("plan_missed_the_vote")
    if step.room.phase not in ("grab", "pitch", "score", "tiebreak", "appeal"):
        raise Refused("plan_too_late" if step.state.round else "not_now")
    hand = grabbing.hand_of(step)
    if not hand.things:
        raise Refused("empty_hand")
    if hand.score is not None or (step.state.overdue and step.state.pitcher == step.actor.id):
        raise Refused("plan_too_late")
    return hand


def _grab_with(step: Step[Survival], move: Plan) -> None:
    try:
        if step.room.paused:
            raise Refused("is_paused")
        grabbing.claim(step, move)
    except Refused as refusal:
        if not set(move.covers) & set(grabbing.hand_of(step).names):
            raise
        if refusal.code == "taken":  # The rest of the plan still stands.
            step.tell("beaten", step.actor, **refusal.facts)


def plan(step: Step[Survival], move: Move) -> None:
    assert isinstance(move, Plan)
    if move.form is not None:
        drafts.keep(step, forms.plan_form(step.state), dict(move.form))
        done(step, move)
        if len(step.state.hands[step.actor.id].plan) >= MAX_PLAN:
            raise Refused("too_long", limit=MAX_PLAN)
        return
    if move.numbers or move.words:
        _grab_with(step, move)
    hand = _unscored_hand(step)
    if move.replaces and not _is_read_out(step):
        hand.plan, hand.covered, hand.typed, hand.done = "", [], {}, False
        drafts.keep(step, forms.plan_form(step.state), {})
        step.tell("plan_replaced", step.actor)
    added = "" if f"\n{move.text}\n" in f"\n{hand.plan}\n" else move.text  # They may have sent it twice.
    if len(hand.plan) + len(added) > MAX_PLAN:
        raise Refused("plan_too_long", limit=MAX_PLAN, left=max(0, MAX_PLAN - len(hand.plan)))
    twists.check(step.state, hand, f"{hand.plan}\n{added}")
    hand.plan = f"{hand.plan}\n{added}".strip()
    hand.covered += [name for name in hand.uncovered if name in move.covers]
    step.tell("planned" if hand.complete else "partly_planned", step.actor)
    if step.state.secret and not hand.complete:
        step.tell("left_out", step.actor, things=hand.uncovered)
    _tell_the_judge(step, added)


def _is_read_out(step: Step[Survival]) -> bool:
    return step.room.phase != "tiebreak" and step.state.pitcher == step.actor.id


def _tell_the_judge(step: Step[Survival], added: str) -> None:
    if added and _is_read_out(step):
        step.state.reasons, writer = None, step.actor
        next(p for p in step.state.pitches if p.player == writer.id).plan = step.state.hands[writer.id].plan
        step.tell("plan_grew", step.room.find(acting_judge(step.room)) or (), name=writer.name, plan=added)


def _with_its_form(step: Step[Survival]) -> Hand:
    hand = _unscored_hand(step)
    added = forms.take_plan(step.room, step.actor.id, only_adds=_is_read_out(step), as_typed=True)
    twists.check(step.state, Hand(hand.things), hand.plan)
    _tell_the_judge(step, added)
    return hand


def done(step: Step[Survival], move: Move) -> None:
    hand = _with_its_form(step)
    hand.done = True
    planned = hand.plan or hand.aloud or step.room.phase == "tiebreak"
    step.tell("planned" if planned else "unplanned" + "_secretly" * step.state.secret, step.actor)


def sit_out(step: Step[Survival], move: Move) -> None:
    """No rations, and no missed turn. Their chips go back."""
    step.need_phase("grab", "pitch")
    grabbing.hand_of(step)
    del step.state.hands[step.actor.id]
    step.actor.misses = 0
    step.state.passed.append(step.actor.id)
    ranking.note_played(step.state, step.actor.id)
    step.tell("passed_secretly" if step.state.secret else "passed", step.actor)
    if step.state.secret:  # To the others it must look like a plan, even on their Undo button.
        step.threw_for = Undo("plan", step.actor.id, owners=(step.actor.id,))


def aloud(step: Step[Survival], move: Move) -> None:
    if step.state.judgeless:
        raise Refused("host_reads" if step.state.auto else "room_reads")
    _with_its_form(step).aloud = True
    step.tell("speaks_now" if step.room.phase == "tiebreak" else "will_speak", step.actor)


def keep_writing(step: Step[Survival], latest: Room[Survival]) -> None:
    """Across the UNDO of a score."""
    for who, hand in latest.state.hands.items():
        earlier = step.state.hands.get(who) if latest.state.round == step.state.round else None
        if earlier:
            step.state.hands[who] = msgspec.structs.replace(hand, score=earlier.score)
        elif hand.plan:
            raise Refused("undo_writing", who=latest.player(who).name)


def put_aside_or_back(step: Step[Survival]) -> None:
    """The hands of those who have left or come back. Their chips are free meanwhile."""
    state, room = step.state, step.room
    for who in [who for who in state.hands if not room.player(who).seated]:
        if forms.has_writing(room, who, hand := state.hands.pop(who)):
            state.put_aside[who] = hand
    for who in [who for who in state.put_aside if room.player(who).seated]:
        hand = state.put_aside.pop(who)
        if not state.secret:
            hand.things = [Thing(t.text) if state.holder_of(t.chip) else t for t in hand.things]
        state.hands[who] = hand


def still_writing(room: Room[Survival]) -> list[int]:
    if room.state.nothing_held:  # Grabs may still be on their way.
        return [who for who in room.state.hands if room.player(who).medium.lags]
    return [who for who, hand in room.state.hands.items() if not hand.complete]


def acting_judge(room: Room[Survival]) -> int | None:
    """A player who took over as judge keeps their plan, and the next seat scores that one."""
    judge = room.state.judge
    others = room.others_from(judge) if judge and room.state.pitcher == judge else []
    return others[0].id if others else judge


def put_away_old_pitches(state: Survival) -> None:
    state.put_away = [pitch for pitch in state.pitches if pitch.crowd]
    state.best, state.pitches = state.most_cheered, []
    state.revealed = state.revealed if state.survivors else []


def pitch_of(room: Room[Survival], player_id: int) -> Pitch:
    state, hand = room.state, room.state.hands[player_id]
    poll, twist = audience.new_key(room, f"plan {player_id}"), twists.in_words(state)
    return Pitch(player_id, state.round, state.scenario, hand.names, hand.plan, poll=poll, twist=twist)


def read_out(step: Step[Survival], player: Player, kind: str) -> None:
    state, hand = step.state, step.state.hands[player.id]
    state.pitches = [old for old in state.pitches if (old.player, old.round) != (player.id, state.round)]
    state.pitches.append(pitch_of(step.room, player.id))
    manner = "written" if hand.plan else "aloud" if hand.aloud else "missing"
    step.tell(f"{kind}_{manner}", player, things=hand.names, plan=hand.plan)
    if hand.plan and hand.aloud and kind == "pitch":
        step.tell("more_aloud", step.room.find(acting_judge(step.room)) or (), name=player.name)


def cheer(step: Step[Survival], move: Move) -> None:
    pitches = [pitch for pitch in step.state.pitches if not move.players or pitch.player in move.players]
    if not pitches:
        raise Refused("nothing_to_cheer")
    pitch, fan = pitches[-1], step.actor
    if pitch.player == fan.id:
        raise Refused("own_cheer")
    if fan.id in pitch.cheers:
        raise Refused("cheered_once")
    pitch.cheers.append(fan.id)
    step.tell("cheered", step.room.player(pitch.player), by=fan.name, cheers=len(pitch.cheers))
