"""Rounds that bend one rule. `twists.toml` has the twists, and these are their mechanisms."""

import re
import tomllib
from importlib.resources import files

import msgspec

from host.games.three_things.rules import spreads
from host.games.three_things.rules.parts import WORD
from host.games.three_things.rules.state import Hand, Survival, Thing, Twist
from host.rules.game import GAMES
from host.rules.moves import Refused
from host.rules.names import same_key
from host.rules.room import Room
from host.rules.step import Step

TWISTS = msgspec.convert(
    tomllib.loads(files(__package__).joinpath("twists.toml").read_text(encoding="utf-8")), dict[str, Twist]
)
FIRST_ROUND = 2
CHANCE_OF_ANOTHER = 0.4  # Straight after a twist. A plain round is always followed by one.
DOUBLE = "This round counts double."


def are_on(room: Room[Survival]) -> bool:
    return bool(GAMES[room.game].option(room, "twists")) and room.state.round >= FIRST_ROUND


def choose(step: Step[Survival]) -> None:
    """None comes twice in a game until all have come."""
    state, had_one = step.state, step.state.twist is not None
    state.twist, state.twist_text, state.worth = None, "", 2 if state.last and are_on(step.room) else 1
    if not are_on(step.room) or state.last:
        return
    chance = step.chance()
    if had_one and chance.random() >= CHANCE_OF_ANOTHER:
        return
    in_company = sum(player.id in state.hands for player in step.room.present) > 1
    fitting = [name for name, twist in TWISTS.items() if in_company or not (twist.passes or twist.shared)]
    if set(fitting) <= set(state.twists_seen):
        state.twists_seen = state.twists_seen[-1:]
    state.twists_seen.append(chance.choice([name for name in fitting if name not in state.twists_seen]))
    state.twist = TWISTS[state.twists_seen[-1]]


def in_words(state: Survival) -> str:
    if state.survivors or not state.scenario:
        return ""
    return f"{state.twist_text} {DOUBLE if state.worth > 1 else ''}".strip()


def begin(step: Step[Survival]) -> None:
    """With the card. What the host hands out is from the chips' backs, so the table loses nothing."""
    state, twist = step.state, step.state.twist
    if twist:
        backs = [Thing(down) for _, down in step.chance().sample(state.chips, len(state.chips))]
        shared = [backs.pop() for _ in range(twist.shared)]
        for hand in state.hands.values():
            hand.things = shared + [backs.pop() for _ in range(twist.dealt)]
            hand.fixed = hand.names
        names = [thing.text for thing in shared]
        listed = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
        state.twist_text = ((state.secret and twist.in_secret) or twist.text).replace("{things}", listed)
    if words := in_words(state):
        step.tell("twist", step.room.present, twist=words)
    for who in state.hands if twist and twist.dealt else ():
        step.tell("now_holds", step.room.player(who), things=state.hands[who].names)


def hands_will_change(room: Room[Survival]) -> bool:
    state = room.state
    phase = state.appeal.phase if state.appeal else room.phase
    return phase == "grab" and bool(state.twist and (state.twist.passes or state.twist.replaced))


def change_hands(step: Step[Survival]) -> None:
    """As grabbing ends. A plan that came early stays, and is open again."""
    state, twist = step.state, step.state.twist
    if not (twist and hands_will_change(step.room)):
        return
    ring = [p.id for p in step.room.seated if p.id in state.hands and state.hands[p.id].things]
    for who in ring:
        spreads.fill(step, who)
    if state.secret or twist.to == "rival":
        ring.sort(key=lambda who: state.hands[who].names)  # So that it owes nothing to the seats.
        step.chance().shuffle(ring)
    picks = {who: list(state.hands[who].things) for who in ring}
    for giver, who in zip(ring[-1:] + ring[:-1], ring, strict=True):
        given = [picks[giver if place in twist.passes else who][place - 1] for place in (1, 2, 3)]
        state.hands[who].things = list({same_key(thing.text): thing for thing in given}.values())
    for who in ring:
        hand = state.hands[who]
        spreads.fill(step, who)  # They may have been given one that they had.
        for place in step.chance().sample(range(len(hand.things)), twist.replaced):
            [hand.things[place]] = spreads.at_random(step, who, 1)
        hand.filled, hand.done = [], False


def pitch_seconds(room: Room[Survival]) -> float:
    return room.options.pitch_seconds * (room.state.twist.time if room.state.twist else 1)


def _own_words(hand: Hand, plan: str) -> list[re.Match[str]]:
    """All but the names of their Things."""
    names = "|".join(map(re.escape, sorted(hand.names, key=len, reverse=True)))
    found = re.finditer(rf"(?:{names})(?![^\W_])|({WORD.pattern})", plan, re.IGNORECASE)
    return [word for word in found if word[1]]


def _is_banned(twist: Twist, word: str) -> bool:
    return re.sub("['’]", "", word.casefold()) in twist.banned


def check(state: Survival, hand: Hand, plan: str) -> None:
    if twist := state.twist:
        words = [word[0] for word in _own_words(hand, plan)]
        if banned := next((word for word in words if _is_banned(twist, word)), None):
            raise Refused("twist_word", word=banned)
        if 0 < twist.most_words < len(words):
            raise Refused(
                "twist_adds_up" if hand.plan else "twist_length", count=len(words), most=twist.most_words
            )


def made_to_fit(state: Survival, hand: Hand, plan: str) -> str:
    """What was still in a form when time ran out cannot be sent back, so it is cut."""
    if twist := state.twist:
        if 0 < twist.most_words < len(words := _own_words(hand, plan)):
            plan = plan[: words[twist.most_words - 1].end()]
        for word in reversed(_own_words(hand, plan)):
            if _is_banned(twist, word[0]):
                plan = f"{plan[: word.start()]}bleep{plan[word.end() :]}"
    return plan
