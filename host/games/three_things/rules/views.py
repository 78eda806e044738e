"""What may be seen of 3 Things."""

from typing import Any

from host.games.three_things.rules import (
    appeals,
    audience,
    ballots,
    ending,
    guests,
    pitching,
    ranking,
    scoring,
    solo,
    twists,
)
from host.games.three_things.rules.state import Award, Hand, Pitch, Survival
from host.rules.room import OVER, Player, Room


def public(room: Room[Survival]) -> dict[str, Any]:
    state = room.state
    on_the_table = room.phase in ("grab", "pitch", "score", "appeal") and not (state.free or state.secret)
    pool = state.free_chips if on_the_table else []
    best = state.most_cheered if room.phase == OVER else None
    votes = ending.tally(room) if room.phase == OVER else {}
    return {
        "round": state.round or None,
        "judge": room.name_of(pitching.acting_judge(room)),
        "blower": room.name_of(room.blower) or room.name_of(room.leader),
        "scenario": state.scenario or None,
        "guest_cards": guests.cards_waiting(room),
        "pitcher": room.name_of(state.pitcher),
        "pool": [{"number": chip, "thing": state.thing_on(chip).text} for chip in pool],
        "held": [
            {"number": thing.chip, "thing": thing.text, "name": name}
            for who, hand in state.hands.items()
            for thing in hand.things
            if thing.chip and not state.secret and (name := room.name_of(who))
        ],
        "appeal": state.appeal
        and {"name": room.player(state.appeal.player).name, "thing": state.appeal.thing},
        "made_up": state.free,
        "pitches": [_pitch(room, pitch) for pitch in state.pitches],
        "most_cheered": best and _pitch(room, best),
        "survivors": [player.name for player in ending.survivors(room)],
        "votes": [{"name": name, "votes": count} for name, count in votes.items()],
        "awards": [_award(room, award) for award in state.awards if room.name_of(award.player)],
        "secret": state.secret,
        "written_only": state.judgeless,
        "ballot": [
            {"number": number, "things": pitch.things, "plan": pitch.plan}
            for number, pitch in enumerate(state.heat, 1)
        ],
        "ballot_cheers": [audience.cheers(room, pitch) for pitch in state.heat],
        "heat": {"number": state.heat_number, "of": state.heat_count} if state.heat else None,
        "reveal": _reveal(room),
        "crowd_votes": state.crowd_votes if room.phase == OVER else {},
        "twist": (room.running and twists.in_words(state)) or None,
        "most_words": (state.twist and state.twist.most_words) or None,
        "hands_will_change": twists.hands_will_change(room),
        "per_round": bool(room.phase == OVER or state.survivors) and ranking.is_per_round(room),
        "lives": state.run.left if state.run else None,
        "solo": _solo(room),
        "solo_offered": solo.is_on_offer(room),
    }


def _solo(room: Room[Survival]) -> dict[str, Any] | None:
    """`best` is what there was to beat."""
    run = room.state.run
    if run is None:
        return None
    name = room.player(run.player).name
    return {
        "name": name,
        "of": run.lives,
        "cards": run.cards,
        "best": run.to_beat,
        "daily": room.state.is_daily,
        "redrawn": run.redrawn,
    }


def private(room: Room[Survival], player: Player) -> dict[str, Any]:
    """In a secret round, the chips that are free for them are those of their own spread."""
    if not room.state.secret:
        return {}
    own = of_player(room, player, own=True)
    return {"pool": [chip for chip in own["spread"] if chip["thing"] not in own["things"]]}


def of_player(room: Room[Survival], player: Player, *, own: bool) -> dict[str, Any]:
    state, hand = room.state, room.state.hands.get(player.id)
    hidden = state.secret and not own
    passed_unseen = hidden and player.id in state.passed
    spread = hand.spread if hand and own and room.phase == "grab" and not state.free else []
    return {
        "things": hand.names if hand and not hidden else [],
        "rations": room.state.rations.get(player.id, 0) if own or room.phase == OVER else None,
        "playing": hand is not None or passed_unseen,
        "ready": _is_ready(room, hand, hidden=hidden) or passed_unseen,
        "aloud": bool(hand and hand.aloud),
        "may_appeal": appeals.may_appeal(room, player),
        "plan": hand.plan if hand and own else None,
        "uncovered": hand.uncovered if hand and own else None,
        "vote": _vote(room, player) if own else None,
        "spread": [{"number": chip, "thing": state.thing_on(chip).text} for chip in spread],
        "own_number": ballots.own_number(state, player.id) if own else None,
    }


def _is_ready(room: Room[Survival], hand: Hand | None, *, hidden: bool) -> bool:
    """Once the plans are read, the others must not be reminded who finished."""
    return bool(hand and ((hidden and room.phase == "ballot") or (hand.things and hand.complete)))


def _vote(room: Room[Survival], player: Player) -> str | int | None:
    if room.phase == "ballot":
        return room.state.ballots.get(player.id)
    if (appeal := room.state.appeal) and player.id in appeal.unfair:
        return "unfair" if appeal.unfair[player.id] else "fair"
    return room.name_of(room.state.votes.get(player.id))


def _award(room: Room[Survival], award: Award) -> dict[str, Any]:
    may_mend = room.running and scoring.mendable(room, award.judge, award.player) is award
    return {
        "name": room.name_of(award.player),
        "round": award.round,
        "count": award.count,
        "passed": award.passed,
        "remark": award.remark,
        "judge": room.name_of(award.judge),
        "mend_up_to": award.held if may_mend else None,
        "rations": award.rations,
    }


def _reveal(room: Room[Survival]) -> list[dict[str, Any]]:
    """The last heat, by number."""
    state = room.state
    pitches = {pitch.player: pitch for pitch in (state.before_tiebreak if state.survivors else state.pitches)}
    awards = {(award.player, award.round): award for award in state.awards}
    return [
        _pitch(room, pitches[who])
        | {
            "number": award.tally.number,
            "voters": [room.player(voter).name for voter in award.tally.voters],
            "watchers": award.tally.watchers,
            "favourite": award.tally.bonus > 0,
            "forfeit": award.tally.forfeit,
            "rations": award.rations,
        }
        for who in state.revealed
        if room.find(who) and (award := awards.get((who, pitches[who].round))) and award.tally
    ]


def _pitch(room: Room[Survival], pitch: Pitch) -> dict[str, Any]:
    author = room.find(pitch.player)
    return {
        "name": author.name if author else "",
        "round": pitch.round,
        "scenario": pitch.scenario,
        "things": pitch.things,
        "plan": pitch.plan,
        "cheers": [name for fan in pitch.cheers if (name := room.name_of(fan))],
        "twist": pitch.twist or None,
        "crowd_cheers": audience.cheers(room, pitch),
    }
