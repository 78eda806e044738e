"""Whose turn it is to judge."""

from host.games.three_things.rules.state import Survival
from host.rules.room import Player, Room
from host.rules.step import Step


def _lap_order(room: Room[Survival]) -> list[int]:
    ring = [player.id for player in room.ring(room.state.first_judge)]
    return ring[-1:] + ring[:-1]


def next_judge(step: Step[Survival], *, endless: bool = False) -> Player | None:
    """The next present player in this lap or a later one; None when the laps are over."""
    state = step.state
    while True:
        while state.judges_to_come:
            player = step.room.player(state.judges_to_come.pop(0))
            if player.present:
                return player
        if state.lap >= step.room.options.laps and not endless:
            return None
        state.lap += 1
        state.judges_to_come = _lap_order(step.room)


def seats_changed(step: Step[Survival], newcomer: Player | None) -> None:
    """A newcomer judges in this lap only if it has yet to reach their seat."""
    state = step.state
    if state.due_judge is None:
        return
    order = _lap_order(step.room)
    if newcomer and order.index(newcomer.id) > order.index(state.due_judge):
        state.judges_to_come.append(newcomer.id)
    ring = [player.id for player in step.room.ring(state.due_judge)]
    state.judges_to_come.sort(key=ring.index)


def needs_replacing(room: Room[Survival]) -> bool:
    """A judge who has only stepped away stays until the game would wait on them."""
    judge = room.find(room.state.judge)
    return judge is not None and not (judge.present or (judge.seated and room.phase in ("grab", "pitch")))


def replace_judge(step: Step[Survival]) -> None:
    """Hand the round to whoever loses least by it. Nobody's Things or plan are thrown away."""
    state, others = step.state, step.room.others_from(step.state.judge)

    def trades_turn(player: Player) -> bool:
        hand = state.hands[player.id]
        return player.id in state.judges_to_come and hand.score is None and not hand.things

    idle = [player for player in others if player.id not in state.hands]
    trading = [player for player in others if player.id in state.hands and trades_turn(player)]
    judge = (idle or trading or others)[0]
    if trading and not idle:  # This round becomes their turn to judge, so they miss no more than others.
        del state.hands[judge.id]
        state.judges_to_come.remove(judge.id)
        if state.pitcher == judge.id:
            state.pitcher = None
    state.judge = judge.id
    step.tell("new_judge", judge)
    if step.room.phase in ("scenario", "score") and not state.overdue:
        step.wait(step.room.phase, step.room.options.pitch_seconds)
