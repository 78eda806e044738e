"""The rules of 3 Things."""

from typing import Any

from host.games.three_things.rules import (
    appeals,
    audience,
    ballots,
    dealing,
    ending,
    grabbing,
    guests,
    judges,
    pacing,
    pitching,
    ranking,
    rounds,
    rulings,
    scoring,
    solo,
    spreads,
    views,
    written,
)
from host.games.three_things.rules.options import OPTIONS
from host.games.three_things.rules.state import HAND, MIN_PLAYERS, Survival
from host.rules.crowd import Poll
from host.rules.game import Game, Handler
from host.rules.moves import Errand, Move
from host.rules.options import Value
from host.rules.room import Player, Room
from host.rules.step import Step


def _grab(step: Step[Survival], move: Move) -> None:
    ballots.refuse_a_late_vote(step, move)
    grabbing.grab(step, move)


def _vote(step: Step[Survival], move: Move) -> None:
    (ballots.vote if move.numbers or step.state.heat else ending.vote)(step, move)


def _cheer(step: Step[Survival], move: Move) -> None:
    by_number = move.numbers or (step.state.heat and not move.players)
    (ballots.cheer if by_number else pitching.cheer)(step, move)


MOVES: dict[str, Handler[Survival]] = {
    "card": guests.add_card,
    "solo": solo.go,
    "me": rounds.me,
    "scenario": rounds.write_scenario,
    "redraw": rounds.redraw,
    "whistle": rounds.whistle,
    "grab": _grab,
    "any": grabbing.take_any,
    "more": grabbing.more,
    "drop": grabbing.drop,
    "heckle": grabbing.heckle,
    "plan": pitching.plan,
    "done": pitching.done,
    "pass": pitching.sit_out,
    "aloud": pitching.aloud,
    "cheer": _cheer,
    "count": scoring.count,
    "vote": _vote,
    "appeal": appeals.appeal,
    "fair": appeals.vote,
    "unfair": appeals.vote,
}


class ThreeThings(Game[Survival]):
    name = "3things"
    state_type = Survival
    min_players = MIN_PLAYERS
    moves = MOVES
    asides = frozenset({"cheer", "heckle", "more"})
    turn_bound = frozenset({"count", "vote"})
    while_paused = writing = frozenset({"plan", "done", "aloud"})
    between_games = frozenset({"card", "solo"})
    bests = solo.BESTS
    options = OPTIONS
    words = written.WORDS
    forms = written.FORMS

    def start(self, step: Step[Survival], first: Player | None) -> None:
        options = step.room.options
        if solo.is_set_up(step.room):
            solo.begin(step)
        elif options.judge != "players":
            step.tell(f"things_begin_{options.judge}", step.room.present)
        elif step.room.phase != "first_judge":
            step.tell("things_begin", step.room.present)
            if len(step.room.present) > pacing.ONE_LAP_ABOVE and options.laps > 1 and not options.minutes:
                rounds_ahead = len(step.room.present) * options.laps
                step.tell("one_lap", step.room.player(step.room.leader), rounds=rounds_ahead)
        dealing.lay_out_chips(step)
        step.wait("first_judge", step.room.options.turn_seconds / 3)
        if first and options.judge == "players":
            rounds.choose_first_judge(step, first)

    def needs(self, room: Room[Survival]) -> int:
        return rounds.needs(room)

    def errands(self, room: Room[Survival]) -> list[Errand]:
        return rulings.errands(room)

    def take_result(self, step: Step[Survival], result: tuple[str, ...] | None) -> None:
        rulings.take_result(step, result)

    def polls(self, room: Room[Survival]) -> list[Poll]:
        return audience.polls(room)

    def usual_minutes(self, room: Room[Survival]) -> float | None:
        return None if solo.is_set_up(room) else pacing.usual_minutes(room)

    def shorter(self, room: Room[Survival]) -> dict[str, Value]:
        return pacing.shorter(room)

    def alarm(self, room: Room[Survival]) -> float | None:
        return pacing.alarm(room)

    def barely_begun(self, room: Room[Survival]) -> bool:
        return room.phase == "first_judge"

    def waiting_on(self, room: Room[Survival]) -> list[int]:
        state = room.state
        match room.phase:
            case _ if state.between_rounds:
                return []
            case "first_judge":
                return [player.id for player in room.present]
            case "grab":
                return [who for who, hand in state.hands.items() if len(hand.things) < HAND]
            case "pitch":
                return pitching.still_writing(room)
            case "tiebreak":
                return [state.pitcher or 0]
            case "vote" | "ballot":
                return ballots.voters(room) if state.heat else ending.voters(room)
            case "appeal":
                return appeals.voters(room)
            case _ if state.overdue:
                return []
            case _:
                return [pitching.acting_judge(room) or 0]

    def take_default(self, step: Step[Survival]) -> None:
        match step.room.phase:
            case "first_judge":
                step.tell("nobody_volunteered")
                rounds.choose_first_judge(step, step.chance().choice(step.room.present))
            case "scenario":
                rounds.miss_scenario(step)
            case "grab":
                rounds.blow_whistle(step)
            case "pitch":
                step.tell("pens_down")
                rounds.end_pitch(step)
            case "ballot":
                ballots.close(step)
            case "score":
                (rounds.clean_up if step.state.last_call else rulings.time_is_up)(step)
            case "appeal":
                appeals.decide(step)
            case "tiebreak":
                ending.next_survivor(step)
            case _:
                ending.count_votes(step)

    def seats_changed(self, step: Step[Survival], newcomer: Player | None) -> None:
        state = step.state
        pitching.put_aside_or_back(step)
        judges.seats_changed(step, newcomer)
        if newcomer and state.round:
            last = state.survivors or pacing.is_last(step.room)
            step.tell("plays_next_game" if last else "plays_next_round", newcomer, round=state.round + 1)

    def keep_writing(self, step: Step[Survival], latest: Room[Survival]) -> None:
        pitching.keep_writing(step, latest)

    def settle(self, step: Step[Survival]) -> None:
        audience.keep_answers(step.room)
        pacing.call_time(step)
        while rounds.advance(step):
            pass
        if step.room.phase == "grab" and not step.state.free:
            grabbing.refresh_offers(step)
        spreads.show_at_the_table(step.room)

    def finish(self, step: Step[Survival]) -> None:
        if step.state.heat:
            ballots.reveal(step)
            step.state.heats = []
        ending.finish(step, ranking.leaders(step.room))

    def view(self, room: Room[Survival]) -> dict[str, Any]:
        return views.public(room)

    def view_for(self, room: Room[Survival], player: Player) -> dict[str, Any]:
        return views.private(room, player)

    def view_of(self, room: Room[Survival], player: Player, *, own: bool) -> dict[str, Any]:
        return views.of_player(room, player, own=own)

    def hides_writers(self, room: Room[Survival]) -> bool:
        return room.options.judge == "room"
