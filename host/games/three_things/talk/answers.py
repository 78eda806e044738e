"""Answers to questions about 3 Things. Of a plan or a total, only the asker's own is told."""

from host.games.three_things.rules import ballots, pacing, pitching
from host.games.three_things.rules.state import Survival
from host.rules.moves import Event
from host.rules.room import Player, Room


def answer(topic: str, room: Room[Survival], player: Player | None) -> list[Event] | None:
    state, hand = room.state, room.state.hands.get(player.id) if player else None
    own = ballots.own_number(state, player.id) if player and player.medium.has_device else None
    match topic:
        case "things" | "my_plan" if own and hand:
            return [Event("answer_own_entry", {"number": own, "things": hand.names, "plan": hand.plan})]
        case "how_long":
            return [_how_long(room)]
        case "card":
            return [
                Event("answer_card" if state.scenario else "answer_no_card", {"scenario": state.scenario})
            ]
        case "things" if hand and hand.things:
            return [Event("answer_things", {"things": hand.names})]
        case "things":
            return [Event("answer_no_things" if player else "answer_whose")]
        case "my_plan" if hand and hand.plan:
            kind = (
                "answer_scored_plan"
                if hand.score is not None
                else "answer_plan" + "_in_vote" * bool(state.heat)
            )
            return [Event(kind, {"plan": hand.plan})]
        case "my_plan":
            return [Event("answer_no_plan" if player else "answer_whose")]
        case "judge" if room.running and state.secret and not state.auto:
            return [Event("answer_room_judges")]
        case "judge":
            judge = room.name_of(pitching.acting_judge(room))
            kind = "answer_judge" if judge else "answer_host_judges" if state.auto else "answer_no_judge"
            return [Event(kind, {"judge": judge})]
    return None


def latest_scores(room: Room[Survival]) -> list[Event]:
    """These were read out to everybody."""
    awards = [award for award in room.state.awards if award.round == room.state.awards[-1].round]
    tally = [(name, award.rations) for award in awards if (name := room.name_of(award.player))]
    return [Event("answer_latest_scores", {"tally": tally})] if tally else []


def _how_long(room: Room[Survival]) -> Event:
    if room.running and room.state.survivors:
        return Event("answer_nearly_over")
    rounds = pacing.rounds_left(room)
    minutes = round(rounds * pacing.minutes_a_round(room))
    return Event(
        "answer_rounds_left" if room.running else "answer_rounds", {"rounds": rounds, "minutes": minutes}
    )
