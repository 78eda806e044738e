"""What is likely to be said or keyed next."""

from dataclasses import replace

from host.games.three_things.rules import appeals, ending, spreads
from host.games.three_things.rules.state import HAND, Hand, Survival
from host.games.three_things.talk import secret_prompts
from host.rules.game import waiting_on
from host.rules.room import Player, Room
from host.talk.hearing.numbers import NAMED
from host.talk.script import Expected


def expects(room: Room[Survival], player: Player | None) -> Expected:
    return replace(_expects(room, player), secret=room.state.secret and room.phase in ("grab", "pitch"))


def _expects(room: Room[Survival], player: Player | None) -> Expected:
    state, waited = room.state, player is None or player in waiting_on(room)
    hand = state.hands.get(player.id) if player else None
    match room.phase:
        case "first_judge":
            return Expected(("me",), menu=("me",), calls=("me", "go"))
        case "appeal":
            return Expected(("fair", "unfair"), menu=("fair", "unfair") if waited else ())
        case "vote":
            names = tuple(survivor.name for survivor in ending.survivors(room))
            return Expected(names, menu=names if waited else (), calls=("vote",))
        case "ballot":
            return secret_prompts.expect_vote(state)
        case "score" if state.auto and not _owes_a_plan(hand):
            return _expect_appeal(room, player)
        case "score" if waited and (scored := state.hands.get(state.pitcher or 0)):
            return _expect_count(scored)
        case "grab" if waited and not state.free:
            return _expect_grab(room, hand, player)
        case _:
            return _expect_plan_or_cheer(room, hand, player, waited=waited)


def _owes_a_plan(hand: Hand | None) -> bool:
    return hand is not None and hand.score is None and not hand.complete


def _expect_appeal(room: Room[Survival], player: Player | None) -> Expected:
    refused = appeals.may_appeal(room, player) if player else []
    return Expected(("cheer", "appeal", *refused), menu=tuple(f"appeal {thing}" for thing in refused))


def _expect_count(scored: Hand) -> Expected:
    counts = ("zero", "one", "two", "three", "points", "none", "all of them", "all but the", "and")
    example = f"The {' and the '.join(scored.names)}. Host, skip. None. Two points. One. All three. Zero."
    return Expected((*counts, *scored.names, "cheer"), example, number=True, calls=("count",))


def _expect_grab(room: Room[Survival], hand: Hand | None, player: Player | None) -> Expected:
    state, chips = room.state, room.state.free_chips
    if state.secret:
        hands = [hand] if hand else secret_prompts.hands_at_the_table(room)
        chips = [chip for each in hands for chip in spreads.chips_for(state, each)]
    things = tuple(state.thing_on(chip).text for chip in chips)
    offer = tuple(state.thing_on(chip).text for chip in hand.offer) if hand else ()
    phrases = (*things, "and", "more", "any", "drop", "whistle", "redraw", *(() if player else NAMED))
    keys = HAND - len(hand.things) if hand else 1
    return Expected(phrases, menu=(*offer, "any", "more"), keys=keys, calls=("grab",))


def _expect_plan_or_cheer(
    room: Room[Survival], hand: Hand | None, player: Player | None, *, waited: bool
) -> Expected:
    state = room.state
    if hand and hand.things and hand.score is None and not (hand.done or (hand.plan and hand.complete)):
        # In a chat the menu is buttons, and a lone Done would tempt them to send no plan.
        ends = hand.plan or hand.aloud or (state.judgeless and not (player and player.medium.in_a_chat))
        return Expected((*hand.names, "done", "aloud"), dictation=True, menu=("done" if ends else "aloud",))
    if waited:
        writers = [who for who in waiting_on(room) if not (state.secret and who.medium.has_device)]
        held = [thing for who in writers for thing in state.hands.get(who.id, Hand()).names]
        return Expected(("any", "done", "aloud", *held), dictation=True, menu=("any",) if hand else ())
    return Expected(("cheer", "whistle", "redraw", "heckle"))
