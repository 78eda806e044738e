"""3 Things, for a message that is read by its meaning: what moment it is, and what a meaning comes to."""

from typing import Any

import msgspec

from host.games.three_things.rules import appeals
from host.games.three_things.rules.pitching import Plan
from host.games.three_things.rules.scoring import Count, Verdict
from host.games.three_things.rules.state import HAND, Survival
from host.games.three_things.talk import plans, secrecy
from host.rules.game import waiting_on
from host.rules.moves import Move
from host.rules.room import Player, Room
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Situation


def moment(room: Room[Survival], player: Player | None) -> str:
    hand, waited = room.state.hands.get(player.id) if player else None, player in waiting_on(room)
    if room.phase in ("first_judge", "vote", "appeal"):
        return room.phase
    if room.phase == "ballot":
        return "vote"
    if room.phase == "score":
        return "judging" if waited else "listening"
    if room.phase == "scenario" or hand is None:
        return "scenario" if waited else "idle"
    if not hand.things or (room.phase == "grab" and len(hand.things) < HAND):
        return "made_up" if room.state.free else "chips"
    return "pitch"


def things(room: Room[Survival], player: Player | None) -> list[str]:
    state = room.state
    if state.heat:
        return list(dict.fromkeys(thing for pitch in state.heat for thing in pitch.things))
    now = moment(room, player)
    if (now == "chips" or (now == "idle" and room.phase == "grab")) and not state.free:
        return [up for up, _ in state.chips]
    holders = (player.id if player else None, state.pitcher)
    held = [name for who in holders if who in state.hands for name in state.hands[who].names]
    return list(dict.fromkeys([*held, *(appeals.may_appeal(room, player) if player else ())]))


def completed(move: Move, message: Message, situation: Situation) -> Move | None:
    room: Room[Survival] = secrecy.as_they_see_it(situation).room
    state, player = room.state, situation.player
    hand = state.hands.get(player.id) if player else None
    match move.name:
        case "plan":
            is_open = hand and hand.things and hand.score is None
            return (
                Plan("plan", text=message.text, covers=plans.covered(message, hand.names))
                if hand and is_open
                else None
            )
        case "scenario":
            return Move("scenario", text=message.text)
        case "go" if move.players and room.options.judge != "players":
            return None
        case "count" if state.pitcher in state.hands:
            verdict = Verdict(state.pitcher, len(state.hands[state.pitcher].things) * (move.text == "all"))
            return Count("count", (state.pitcher,), text=message.text, verdicts=(verdict,))
        case "pass" if hand and hand.plan:
            return Move("done")
        case "cheer":
            return move if may_cheer(room, player) else None
        case "appeal":
            refused = appeals.may_appeal(room, player) if player else []
            return Move("appeal", words=plans.named_in(message, refused)[:1]) if refused else None
    return move


def with_the_asked(asked: Move, move: Move, room: Room[Survival], player_id: int | None) -> Move:
    """After "Add that to your plan?", DONE is as if it had ended those words."""
    hand = room.state.hands.get(player_id or 0)
    if move.name == "done" and isinstance(asked, Plan) and hand:
        return msgspec.structs.replace(asked, covers=(*hand.names, *asked.covers))
    return move


def may_cheer(room: Room[Survival], player: Player | None) -> bool:
    pitch = room.state.pitches[-1] if room.phase == "score" and room.state.pitches else None
    return bool(pitch and player and player.id not in (pitch.player, *pitch.cheers))


def facts_of(move: Move, room: Room[Survival]) -> dict[str, Any]:
    state = room.state
    if isinstance(move, Count):
        return {"tally": [(room.player(verdict.player).name, verdict.count) for verdict in move.verdicts]}
    chips = [state.thing_on(chip).text for chip in move.numbers if 0 < chip <= len(state.chips)]
    if state.heat and move.numbers:
        return {"names": f"plan {move.numbers[0]}"}
    return {"things": chips or list(move.words)}


def for_another(
    name: str, before: Room[Survival], room: Room[Survival], players: tuple[int, ...]
) -> Move | None:
    if name == "vote":
        return Move("vote", players)
    given = [award for award in room.state.awards if award not in before.state.awards and award.judge]
    if name != "count" or len(given) != 1:
        return None
    return Count("count", players, text=given[0].remark, verdicts=(Verdict(players[0], given[0].count),))
