"""What may be seen of 3 Things."""

from typing import Any

from host.games.three_things.rules import appeals, ending, guests, pitching, scoring
from host.games.three_things.rules.state import Award, Pitch, Survival
from host.rules.room import OVER, Player, Room


def public(room: Room[Survival]) -> dict[str, Any]:
    state = room.state
    on_the_table = room.phase in ("grab", "pitch", "score", "appeal") and not state.free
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
            if thing.chip and (name := room.name_of(who))
        ],
        "appeal": state.appeal
        and {"name": room.player(state.appeal.player).name, "thing": state.appeal.thing},
        "made_up": state.free,
        "pitches": [_pitch(room, pitch) for pitch in state.pitches],
        "most_cheered": best and _pitch(room, best),
        "survivors": [player.name for player in ending.survivors(room)],
        "votes": [{"name": name, "votes": count} for name, count in votes.items()],
        "awards": [_award(room, award) for award in state.awards if room.name_of(award.player)],
    }


def of_player(room: Room[Survival], player: Player, *, own: bool) -> dict[str, Any]:
    hand = room.state.hands.get(player.id)
    return {
        "things": hand.names if hand else [],
        "rations": room.state.rations.get(player.id, 0) if own or room.phase == OVER else None,
        "playing": hand is not None,
        "ready": bool(hand and hand.things and hand.complete),
        "aloud": bool(hand and hand.aloud),
        "may_appeal": appeals.may_appeal(room, player),
        "plan": hand.plan if hand and own else None,
        "uncovered": hand.uncovered if hand and own else None,
        "vote": _vote(room, player) if own else None,
    }


def _vote(room: Room[Survival], player: Player) -> str | None:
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
    }


def _pitch(room: Room[Survival], pitch: Pitch) -> dict[str, Any]:
    author = room.find(pitch.player)
    return {
        "name": author.name if author else "",
        "round": pitch.round,
        "scenario": pitch.scenario,
        "things": pitch.things,
        "plan": pitch.plan,
        "cheers": [name for fan in pitch.cheers if (name := room.name_of(fan))],
    }
