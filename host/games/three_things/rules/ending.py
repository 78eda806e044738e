"""The end of a game: the winner, or the tie-break and its vote."""

from collections import Counter

from host.games.three_things.rules import audience, dealing, forms, pitching, ranking, solo, tonight
from host.games.three_things.rules.state import HAND, Hand, Survival
from host.rules.moves import Move, Refused
from host.rules.room import Player, Room
from host.rules.step import Step


def conclude(step: Step[Survival]) -> None:
    state, tied = step.state, ranking.leaders(step.room)
    took_part = [player for player in step.room.seated if player.id in state.rations]
    if state.run or len(tied) <= 1 or all(player in tied for player in took_part):
        finish(step, tied)
        return
    state.survivors, state.judge, state.hands = [player.id for player in tied], None, {}
    state.before_tiebreak, state.twist = state.pitches, None
    audience.keep_answers(step.room)
    pitching.put_away_old_pitches(state)
    dealing.draw_card(step, blanks=False)
    _tell_what_decides(step)
    step.tell("tiebreak", tied)
    step.tell("tiebreak_scenario", step.room.present, scenario=state.scenario)
    next_survivor(step)


def _tell_what_decides(step: Step[Survival]) -> None:
    room, state = step.room, step.state
    if ranking.is_per_round(room):
        played = [player for player in room.seated if player.id in state.played]
        step.tell("per_round", room.present, rounds=[(p.name, state.played[p.id]) for p in played])
        if few := [player for player in played if not ranking.played_enough(state, player.id)]:
            step.tell("too_few_rounds", few)


def survivors(room: Room[Survival]) -> list[Player]:
    return [player for player in room.seated if player.id in room.state.survivors]


def next_survivor(step: Step[Survival]) -> None:
    state = step.state
    if state.pitcher in state.hands:
        forms.take_plan(step.room, state.pitcher)
        pitching.read_out(step, step.room.player(state.pitcher), "survivor")
        tonight.note(step.room, state.pitcher, [])
    player = next((p for p in survivors(step.room) if p.present and p.id not in state.hands), None)
    state.pitcher = player.id if player else None
    if player is None:
        state.poll = audience.new_key(step.room, "tiebreak")
        step.wait("vote", step.room.options.turn_seconds)
        return
    hand = Hand([state.thing_on(chip) for chip in step.chance().sample(state.free_chips, HAND)])
    state.hands[player.id] = hand
    step.tell("drew", player, things=hand.names)
    step.wait("tiebreak", step.room.options.pitch_seconds)


def turn_is_over(step: Step[Survival]) -> bool:
    hand = step.state.hands.get(step.state.pitcher or 0)
    return hand is None or hand.done or not hand.uncovered or not step.room.player(step.state.pitcher).present


def voters(room: Room[Survival]) -> list[int]:
    return [p.id for p in room.present if p.id not in (*room.state.survivors, *room.state.votes)]


def vote(step: Step[Survival], move: Move) -> None:
    step.need_phase("vote")
    if step.actor.id in step.state.survivors:
        raise Refused("survivors_do_not_vote")
    if len(move.players) != 1 or move.players[0] not in step.state.survivors:
        raise Refused("vote_for", names=[player.name for player in survivors(step.room)])
    step.state.votes[step.actor.id] = move.players[0]
    step.tell("voted", step.actor, name=step.room.player(move.players[0]).name)


def count_votes(step: Step[Survival]) -> None:
    votes = tally(step.room)
    if most := max(votes.values(), default=0):
        step.tell("votes", step.room.present, tally=list(votes.items()))
    tied = [player for player in survivors(step.room) if votes[player.name] == most]
    finish(step, _settled_by_the_audience(step, tied) or ranking.leaders(step.room))


def _settled_by_the_audience(step: Step[Survival], tied: list[Player]) -> list[Player]:
    audience.keep_answers(step.room)
    votes = {player.id: step.state.crowd_votes.get(player.name, 0) for player in tied}
    favourites = [player for player in tied if votes[player.id] == max(votes.values())]
    if len(favourites) < len(tied):
        step.tell("crowd_settles", favourites)
    return favourites


def tally(room: Room[Survival]) -> dict[str, int]:
    """The tie-break's votes, by name."""
    votes = Counter(choice for voter, choice in room.state.votes.items() if room.player(voter).seated)
    return {player.name: votes[player.id] for player in survivors(room)}


def finish(step: Step[Survival], winners: list[Player]) -> None:
    state, room = step.state, step.room
    state.pitcher = state.appeal = None
    audience.keep_answers(room)
    if state.run:
        solo.finish(step, state.run)
        return
    if not state.survivors:
        _tell_what_decides(step)
    everybody = len(winners) > 1 and all(p in winners for p in room.seated if p.id in state.rations)
    step.tell(
        "all_survive" if everybody or not winners else "survived",
        room.present,
        winners=[player.name for player in winners],
        tally=[(player.name, state.rations.get(player.id, 0)) for player in room.seated],
    )
    if best := state.most_cheered:
        step.tell(
            "most_cheered" if best.plan else "most_cheered_aloud",
            room.present,
            name=room.player(best.player).name,
            cheers=best.all_cheers,
            things=best.things,
            plan=best.plan,
        )
    step.end(winners)
