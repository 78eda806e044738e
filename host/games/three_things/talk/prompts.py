"""What the host asks for in each phase of 3 Things."""

from host.games.three_things.rules import appeals, ending, twists
from host.games.three_things.rules.state import HAND, Hand, Survival
from host.games.three_things.talk import secret_prompts
from host.games.three_things.talk.remarks import remarks_on
from host.rules.game import waiting_on
from host.rules.moves import Event
from host.rules.room import Player, Room


def prompt(room: Room[Survival], player: Player) -> Event | None:
    state, hand = room.state, room.state.hands.get(player.id)
    if room.phase == "grab" and hand and len(hand.things) == HAND and not hand.complete:
        return None if twists.hands_will_change(room) else _ask_plan(state, hand, player)
    if player not in waiting_on(room):
        return None
    if room.phase == "grab" and hand:
        return _ask_grab(state, hand, player)
    if room.phase == "pitch" and hand:
        return _ask_plan(state, hand, player) if hand.things else Event("ask_late_grab")
    if room.phase == "tiebreak" and hand:
        return _ask_survivor(state, hand, player)
    if room.phase == "ballot":
        return secret_prompts.ask_vote(state, player)
    if room.phase == "score" and (scored := state.hands.get(state.pitcher or 0)):
        return _ask_count(room.player(state.pitcher), scored)
    return announce(room)


def _ask_grab(state: Survival, hand: Hand, player: Player) -> Event:
    need = HAND - len(hand.things)
    if state.free:
        return Event("ask_made_up", {"need": need})
    if state.secret and player.medium.has_device:
        return secret_prompts.ask_pick(state, hand, need)
    chips = hand.offer or hand.spread
    offer = ", ".join(f"{chip} {state.thing_on(chip).text}" for chip in chips)
    return Event("ask_offer" if offer else "ask_grab", {"need": need, "offer": offer})


def _ask_plan(state: Survival, hand: Hand, player: Player) -> Event:
    kind = "ask_rest_of_plan" if hand.plan else "ask_plan" + "_auto" * state.judgeless
    if state.secret and player.medium.has_device:
        kind = "ask_plan_secretly"
    return Event(kind, {"things": hand.uncovered})


def _ask_survivor(state: Survival, hand: Hand, player: Player) -> Event:
    if hand.aloud:
        return Event("ask_done")
    if hand.plan:
        return _ask_plan(state, hand, player)
    return Event("ask_survivor" + "_auto" * state.judgeless, {"things": hand.names})


def _ask_count(pitcher: Player, hand: Hand) -> Event:
    manner = "written" if hand.plan else "aloud" if hand.aloud else "missing"
    facts = {"name": pitcher.name, "things": hand.names, "plan": hand.plan, "most": len(hand.things)}
    return Event(f"ask_count_{manner}", facts)


def announce(room: Room[Survival]) -> Event | None:
    state = room.state
    facts = {"who": [player.name for player in waiting_on(room)]}
    match room.phase:
        case "grab" if state.run and not state.free:
            return Event("call_grab_alone")
        case "grab":
            return Event(("call_made_up" if state.free else "call_grab") + "_secretly" * state.secret)
        case "pitch":
            manner = "_alone" if state.run else "_auto" if state.auto else "_secretly" * state.secret
            return None if state.nothing_held else Event(f"call_pitch{manner}")
        case "ballot":
            return Event("call_ballot", {"last": len(state.heat)})
        case "score":
            return Event("call_count", facts) if facts["who"] else None
        case "appeal" if state.appeal and (scoring := appeals.last_scoring(state, state.appeal.player)):
            name = room.player(state.appeal.player).name
            return Event("ask_appeal", {"name": name, "thing": state.appeal.thing, "plan": scoring[0].plan})
        case "tiebreak":
            return Event("call_survivor", facts)
        case "vote":
            return Event("ask_vote", {"names": [player.name for player in ending.survivors(room)]})
        case _:
            return Event(f"ask_{room.phase}", facts)


def after_the_whistle(events: list[Event], room: Room[Survival]) -> list[Event]:
    """What is texted to those whom it caught with no Things."""
    if room.phase != "pitch":
        return events
    if room.state.nothing_held:  # Their last chance is so short that a nudge would reach them after it.
        return [Event(event.kind, event.facts) if event.kind == "nudge" else event for event in events]
    slow, hands = (
        [who for event in events if event.kind == "whistle" for who in event.about],
        room.state.hands,
    )
    caught = tuple(who for who in slow if who in hands and not hands[who].things)
    names = [room.player(who).name for who in caught]
    return [*events, Event("caught_empty", {"who": names}, caught)] if caught else events


def dressed(event: Event, room: Room[Survival]) -> Event:
    """Choose the wording that fits a ruling or an award."""
    facts = event.facts
    if event.kind == "ruled":
        return Event("ruled", {"remarks": " ".join(remarks_on(facts["rulings"], room.seed))}, event.about)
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
