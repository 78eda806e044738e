"""Answers to questions about 3 Things. Of a plan or a total, only the asker's own is told."""

from host.games.three_things.rules import ballots, pacing, pitching, solo
from host.games.three_things.rules.state import Survival
from host.games.three_things.talk import secret_prompts
from host.rules.game import waiting_on
from host.rules.moves import Event, Refused
from host.rules.room import Player, Room


def answer(topic: str, room: Room[Survival], player: Player | None) -> list[Event] | None:
    state, hand = room.state, room.state.hands.get(player.id) if player else None
    own = ballots.own_number(state, player.id) if player and player.medium.has_device else None
    match topic:
        case "things" | "my_plan" if own and hand:
            return [Event("answer_own_entry", {"number": own, "things": hand.names, "plan": hand.plan})]
        case "how_long" if not room.options.minutes:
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
    return _of_the_round(topic, room, player)


def _of_the_round(topic: str, room: Room[Survival], player: Player | None) -> list[Event] | None:
    state = room.state
    match topic:
        case "writers" if state.heat and room.running:
            raise Refused("writers_secret")
        case "writers":
            tally = [(n, room.name_of(who) or "somebody") for n, who in enumerate(state.revealed, 1)]
            return [Event("answer_writers", {"tally": tally})] if tally else []
        case "plans" if player and player.medium.is_texted and player in waiting_on(room):
            return []  # Their prompt lists them.
        case "plans":
            return [secret_prompts.plans_again(state, player)]
        case "latest_scores":
            return latest_scores(room)
    return None


def latest_scores(room: Room[Survival]) -> list[Event]:
    """These were read out to everybody."""
    awards = [award for award in room.state.awards if award.round == room.state.awards[-1].round]
    tally = [(name, award.rations) for award in awards if (name := room.name_of(award.player))]
    return [Event("answer_latest_scores", {"tally": tally})] if tally else []


def _how_long(room: Room[Survival]) -> Event:
    if room.running and room.state.survivors:
        return Event("answer_nearly_over")
    if solo.is_for_lives(room):
        return Event("answer_until_no_life")
    rounds = pacing.rounds_left(room)
    minutes = round(rounds * pacing.minutes_a_round(room))
    return Event(
        "answer_rounds_left" if room.running else "answer_rounds", {"rounds": rounds, "minutes": minutes}
    )
