"""Scoring by the host: with `judge: auto`, and when a judge's time runs out."""

from collections.abc import Sequence

from host.games.three_things.rules import parts, recalling, scoring, tonight
from host.games.three_things.rules.options import JUDGE
from host.games.three_things.rules.state import Award, Earlier, Hand, Ruling, Survival
from host.rules.moves import Errand, Refused, Sender
from host.rules.room import Room
from host.rules.step import Step

PATIENCE_SECONDS = 45
_WORSE_THAN_A_RERUN = frozenset({"unmentioned", "orders", "gibberish"})


def errands(room: Room[Survival]) -> list[Errand]:
    """The plan being scored, and to save time later, every other that is complete."""
    state, scores = room.state, room.phase == "score"
    if state.survivors or not (state.auto or state.overdue):
        return []
    return [
        Errand(JUDGE, (state.scenario, hand.plan, *hand.names), due=scores and who == state.pitcher)
        for who, hand in state.hands.items()
        if hand.plan and hand.things and hand.score is None
        if (state.reasons is None if who == state.pitcher else state.auto and (hand.complete or scores))
    ]


def take_result(step: Step[Survival], reasons: tuple[str, ...] | None) -> None:
    step.state.reasons = list(reasons or ())


def unpack(result: Sequence[str], things: int) -> list[tuple[str, str]]:
    """A reason and a remark for each Thing, or nothing where the result has another shape.

    The judge gives a reason for each Thing. A ready-made remark for each may follow, empty for none.
    """
    if len(result) not in (things, 2 * things):
        return []
    return list(zip(result[:things], result[things:] or [""] * things, strict=True))


def time_is_up(step: Step[Survival]) -> None:
    """The judge has said nothing, or the table has had its moment with the plan."""
    state = step.state
    hand = state.hands[state.pitcher or 0]
    if state.overdue and step.sender != Sender():  # SKIP would pass every Thing unread.
        raise Refused("host_judges")
    if not state.auto and not state.overdue:
        if scoring.take_the_judges_form(step):
            return
        step.tell("judge_silent")
    if state.reasons is not None or state.overdue:
        rule(step)
    elif hand.plan and (state.auto or JUDGE in step.room.helpers):
        state.overdue = True
        step.wait("score", PATIENCE_SECONDS)
    else:
        _pass_all(step, hand)


def rule(step: Step[Survival]) -> None:
    state, player = step.state, step.room.player(step.state.pitcher)
    hand = state.hands[player.id]
    step.host_threw = True  # Or a plan could be taken back and mended until it passes.
    found, uses = unpack(state.reasons or (), len(hand.things)), tonight.first_uses(step.room, player.id)
    if not found:
        step.tell("judge_failed_but_recalls" if any(uses) else "judge_failed", player)
        if not any(uses):
            _pass_all(step, hand)
            return
    rulings = _rulings(state, hand, found or [("unread", "")] * len(uses), uses)
    recalling.look_back(step.room, player.id, rulings)
    passed = [ruling.thing for ruling in rulings if ruling.passed]
    step.tell("ruled", player, rulings=rulings)
    scoring.award(step, player, Award(player.id, state.round, len(passed), passed, rulings=rulings))
    if state.auto and len(passed) < len(rulings) and player.id not in state.appellants:
        if len(step.room.present) > 1:
            step.tell("may_appeal", player, thing=next(r.thing for r in rulings if not r.passed))


def _rulings(
    state: Survival, hand: Hand, found: list[tuple[str, str]], uses: list[Earlier | None]
) -> list[Ruling]:
    rulings = []
    own = parts.parts_of(hand.plan, hand.names).own
    for thing, words, (reason, remark), used in zip(hand.names, own, found, uses, strict=True):
        ruling = Ruling(thing, reason, 0, remark, words, state.scenario)
        if used and reason not in _WORSE_THAN_A_RERUN:
            ruling.reason, ruling.remark, ruling.earlier = "rerun", "", used
        ruling.nth = state.reasons_given.get(ruling.reason, 0)
        state.reasons_given[ruling.reason] = ruling.nth + 1
        rulings.append(ruling)
    return rulings


def _pass_all(step: Step[Survival], hand: Hand) -> None:
    player, count = step.room.player(step.state.pitcher), len(hand.things) if hand.plan or hand.aloud else 0
    scoring.award(step, player, Award(player.id, step.state.round, count))
