"""What the host asks for where the room votes.

The table may ask for anybody's prompt. So only `brief`, which its own player alone reads, may name what is theirs.
"""

from host.games.three_things.rules import ballots
from host.games.three_things.rules.state import Hand, Pitch, Survival
from host.rules.moves import Event
from host.rules.room import Player, Room
from host.talk.hearing.numbers import ORDINALS
from host.talk.script import Expected
from host.talk.telling.wording import fill

TEXTED_CHARACTERS = 1200  # For all of a heat's plans. Beyond it, the longest are cut.


def ask_pick(state: Survival, hand: Hand, need: int) -> Event:
    offer = [(chip, state.thing_on(chip).text) for chip in hand.offer or hand.spread]
    return Event("ask_pick", {"need": need, "offer": offer})


def ask_vote(state: Survival, player: Player) -> Event:
    own = ballots.own_number(state, player.id) if player.medium.has_device else None
    facts = {"last": len(state.heat), "others": [n for n in range(1, len(state.heat) + 1) if n != own]}
    if not player.medium.is_texted:
        return Event("ask_ballot", facts)
    return Event("ask_ballot_by_text", facts | {"plans": _listed(state)})


def plans_again(state: Survival, player: Player | None) -> Event:
    """For one reader, or for the table."""
    about = (player.id,) if player else ()
    spoken = [f"Number {number}: {_stopped(pitch.plan)}" for number, pitch in enumerate(state.heat, 1)]
    return Event("plans_again", {"plans": _listed(state), "spoken": " ".join(spoken)}, about)


def for_latecomers(events: list[Event], room: Room[Survival]) -> list[Event]:
    """A caller who comes in after the reading has nowhere to look the plans up."""
    if room.phase != "ballot" or not room.state.heat:
        return []
    came = [room.player(who) for e in events if e.kind in ("back", "joined") for who in e.about]
    return [plans_again(room.state, player) for player in came if player.medium.by_ear]


def _stopped(plan: str) -> str:
    return fill("{plan:sentence}", {"plan": plan})


def _listed(state: Survival) -> str:
    lengths, widths = [len(pitch.plan) for pitch in state.heat], range(TEXTED_CHARACTERS, 0, -20)
    width = next(w for w in widths if sum(min(length, w) for length in lengths) <= TEXTED_CHARACTERS)
    lines = [f"{number}) {_for_a_text(state, pitch, width)}" for number, pitch in enumerate(state.heat, 1)]
    return "\n".join(lines)


def _for_a_text(state: Survival, pitch: Pitch, width: int) -> str:
    """Its Things cost nothing more where the plan names them."""
    plan = " / ".join(pitch.plan.split("\n"))
    plan = plan if len(plan) <= width else f"{plan[:width].rsplit(' ', 1)[0]}..."
    names_all = all(thing.casefold() in plan.casefold() for thing in pitch.things)
    return plan if names_all or ballots.all_hold_the_same(state) else f"({', '.join(pitch.things)}) {plan}"


def expect_vote(state: Survival) -> Expected:
    """With no menu, a key is the plan's own number."""
    numbers = ("one", "two", "three", "four", "five", "six")[: len(state.heat)]
    things = [thing for pitch in state.heat for thing in pitch.things]
    phrases = (*numbers, *ORDINALS[: len(numbers)], "last", "number", "plan", "vote for", "cheer", *things)
    return Expected(phrases, f"Number two. The first one. The {things[-1]} one.")


def hands_at_the_table(room: Room[Survival]) -> list[Hand]:
    return [hand for who, hand in room.state.hands.items() if not room.player(who).medium.has_device]
