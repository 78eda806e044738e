"""What the host asks for in each phase of 3 Things."""

from host.rules.game import waiting_on
from host.rules.moves import Event
from host.rules.room import Player, Room
from host.rules.three_things import ending
from host.rules.three_things.state import HAND, Hand, Survival
from host.talk.telling.wording import Wording


def prompt(room: Room[Survival], player: Player, wording: Wording) -> Event | None:
    state, hand = room.state, room.state.hands.get(player.id)
    if room.phase == "grab" and hand and len(hand.things) == HAND and not hand.complete:
        return _ask_plan(hand)
    if player not in waiting_on(room):
        return None
    if room.phase == "grab" and hand:
        return _ask_grab(state, hand, player)
    if room.phase == "pitch" and hand:
        return _ask_plan(hand) if hand.things else Event("ask_late_grab")
    if room.phase == "tiebreak" and hand:
        return _ask_plan(hand) if hand.plan else Event("ask_survivor", {"things": hand.names})
    if room.phase == "score" and (scored := state.hands.get(state.pitcher or 0)):
        manner = "written" if scored.plan else "aloud" if scored.aloud else "missing"
        facts = {"name": room.player(state.pitcher).name, "things": scored.names, "plan": scored.plan}
        return Event(f"ask_count_{manner}", {**facts, "most": len(scored.things)})
    return announce(room)


def _ask_grab(state: Survival, hand: Hand, player: Player) -> Event:
    need = HAND - len(hand.things)
    if state.free:
        return Event("ask_made_up", {"need": need})
    offer = ", ".join(f"{chip} {state.thing_on(chip).text}" for chip in hand.offer)
    return Event("ask_offer" if offer else "ask_grab", {"need": need, "offer": offer})


def _ask_plan(hand: Hand) -> Event:
    return Event("ask_rest_of_plan" if hand.plan else "ask_plan", {"things": hand.uncovered})


def announce(room: Room[Survival]) -> Event | None:
    state = room.state
    facts = {"who": [player.name for player in waiting_on(room)]}
    match room.phase:
        case "grab":
            return Event("call_made_up" if state.free else "call_grab")
        case "pitch":
            return None if state.nothing_held else Event("call_pitch")
        case "score":
            return Event("call_count", facts)
        case "tiebreak":
            return Event("call_survivor", facts)
        case "vote":
            return Event("ask_vote", {"names": [player.name for player in ending.survivors(room)]})
        case _:
            return Event(f"ask_{room.phase}", facts)


def dressed(event: Event) -> Event:
    """Choose the wording that fits an award, or a race for a chip."""
    facts = event.facts
    if event.kind == "awarded":
        count, held = facts["count"], facts["held"]
        if count == HAND and facts["last"] is not None and facts["last"] <= 1:
            kind = "comeback" if facts["last"] == 0 else "all"
        elif count == HAND:
            kind = "streak" if facts["last"] == HAND else "all"
        else:
            kind = "none" if not count else "for" if facts["passed"] and count < held else "some"
        return Event(f"awarded_{kind}", facts, event.about)
    return event
