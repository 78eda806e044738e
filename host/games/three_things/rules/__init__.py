"""The rules of 3 Things."""

from typing import Any

from host.games.three_things.rules import (
    appeals,
    dealing,
    ending,
    grabbing,
    guests,
    judges,
    pitching,
    rounds,
    rulings,
    scoring,
    views,
    written,
)
from host.games.three_things.rules.options import OPTIONS
from host.games.three_things.rules.state import HAND, Survival
from host.rules.game import Game, Handler
from host.rules.moves import Errand
from host.rules.room import Player, Room
from host.rules.step import Step

ONE_LAP_ABOVE = 6

MOVES: dict[str, Handler[Survival]] = {
    "card": guests.add_card,
    "me": rounds.me,
    "scenario": rounds.write_scenario,
    "redraw": rounds.redraw,
    "whistle": rounds.whistle,
    "grab": grabbing.grab,
    "any": grabbing.take_any,
    "more": grabbing.more,
    "drop": grabbing.drop,
    "heckle": grabbing.heckle,
    "plan": pitching.plan,
    "done": pitching.done,
    "pass": pitching.sit_out,
    "aloud": pitching.aloud,
    "cheer": pitching.cheer,
    "count": scoring.count,
    "vote": ending.vote,
    "appeal": appeals.appeal,
    "fair": appeals.vote,
    "unfair": appeals.vote,
}


class ThreeThings(Game[Survival]):
    name = "3things"
    state_type = Survival
    min_players = rounds.MIN_PLAYERS
    moves = MOVES
    asides = frozenset({"cheer", "heckle", "more"})
    turn_bound = frozenset({"count"})
    while_paused = writing = frozenset({"plan", "done", "aloud"})
    between_games = frozenset({"card"})
    options = OPTIONS
    words = written.WORDS
    forms = written.FORMS

    def start(self, step: Step[Survival], first: Player | None) -> None:
        if step.room.options.judge == "auto":
            step.tell("things_begin_auto", step.room.present)
        elif step.room.phase != "first_judge":
            step.tell("things_begin", step.room.present)
            if len(step.room.present) > ONE_LAP_ABOVE and step.room.options.laps > 1:
                rounds_ahead = len(step.room.present) * step.room.options.laps
                step.tell("one_lap", step.room.player(step.room.leader), rounds=rounds_ahead)
        dealing.lay_out_chips(step)
        step.wait("first_judge", step.room.options.turn_seconds / 3)
        if first and step.room.options.judge != "auto":
            rounds.choose_first_judge(step, first)

    def needs(self, room: Room[Survival]) -> int:
        return rounds.needs(room)

    def errands(self, room: Room[Survival]) -> list[Errand]:
        return rulings.errands(room)

    def take_result(self, step: Step[Survival], result: tuple[str, ...] | None) -> None:
        rulings.take_result(step, result)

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
            case "vote":
                return ending.voters(room)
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
                scoring.begin(step)
            case "score" if step.state.last_call:
                rounds.clean_up(step)
            case "score":
                rulings.time_is_up(step)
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
            last = state.survivors or rounds.is_last(step.room)
            step.tell("plays_next_game" if last else "plays_next_round", newcomer, round=state.round + 1)

    def keep_writing(self, step: Step[Survival], latest: Room[Survival]) -> None:
        pitching.keep_writing(step, latest)

    def settle(self, step: Step[Survival]) -> None:
        while rounds.advance(step):
            pass
        if step.room.phase == "grab" and not step.state.free:
            grabbing.refresh_offers(step)

    def finish(self, step: Step[Survival]) -> None:
        ending.finish(step, ending.leaders(step.room))

    def view(self, room: Room[Survival]) -> dict[str, Any]:
        return views.public(room)

    def view_of(self, room: Room[Survival], player: Player, *, own: bool) -> dict[str, Any]:
        return views.of_player(room, player, own=own)

    def hides_writers(self, room: Room[Survival]) -> bool:
        return room.options.judge == "room"
