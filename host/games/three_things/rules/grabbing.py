"""The race for Things."""

from host.games.three_things.rules import forms, spreads, twists
from host.games.three_things.rules.state import HAND, MAX_THING, Hand, Survival, Thing
from host.rules.moves import Move, Refused
from host.rules.room import Player
from host.rules.step import Step

OFFER = 6
LATE_GRAB_SECONDS = 10
MAX_HECKLE = 160


def hand_of(step: Step[Survival]) -> Hand:
    spreads.need_own_device(step)
    if step.actor.id not in step.state.hands:
        raise Refused("you_judge" if step.actor.id == step.state.judge else "sits_out")
    return step.state.hands[step.actor.id]


def _open_hand(step: Step[Survival]) -> Hand:
    """The sender's hand, if it may still take a Thing."""
    step.need_phase("grab", "pitch", "score")
    hand, whistle_at = hand_of(step), step.state.whistle_at
    in_time = whistle_at is not None and step.clock <= whistle_at + LATE_GRAB_SECONDS
    if in_time and step.actor.medium.lags and not hand.plan:
        hand.things = [thing for thing in hand.things if thing not in hand.filled]
    if len(hand.things) >= HAND:
        raise Refused("hand_full" if step.room.phase == "grab" else "hand_final", things=hand.names)
    if step.room.phase != "grab":
        unread = hand.score is None and step.state.pitcher != step.actor.id
        if not (in_time and unread and step.actor.medium.lags):
            raise Refused("grab_too_late")
        if step.state.nothing_held:
            step.wait("pitch", twists.pitch_seconds(step.room))
    return hand


def _wanted(state: Survival, hand: Hand, move: Move) -> list[Thing]:
    if not all(1 <= number <= len(state.chips) for number in move.numbers):
        raise Refused("no_such_chip", last=len(state.chips))
    if state.secret and not set(move.numbers) <= set(hand.spread):
        raise Refused("not_in_spread")
    if any(len(text) > MAX_THING for text in move.words):
        raise Refused("too_long", limit=MAX_THING)
    wanted = [Thing(text) for text in move.words] if state.free else map(state.thing_on, move.numbers)
    return list(dict.fromkeys(wanted))


def claim(step: Step[Survival], move: Move) -> None:
    """Take the chips in `numbers`, or the made-up Things in `words`, as far as they are free."""
    state, hand = step.state, _open_hand(step)
    won, lost, spare = [], [], []
    for thing in _wanted(state, hand, move):
        holder = spreads.holder(state, thing, step.actor.id)
        if holder is None and len(hand.things) < HAND:
            hand.things.append(thing)
            won.append(thing.text)
        elif holder is None:
            spare.append(thing.text)
        elif holder != step.actor.id:
            lost.append((thing.text, step.room.player(holder).name))
    if not won:
        raise Refused("taken", taken=lost) if lost else Refused("already_yours")
    if lost:
        step.tell("beaten", step.actor, taken=lost)
    _took(step, hand)
    if spare:
        step.tell("only_three", step.actor)


def grab(step: Step[Survival], move: Move) -> None:
    """`text` names any made-up Thing that cannot be one."""
    if move.text:
        step.tell("thing_refused", step.actor, thing=move.text)
    claim(step, move)


def take_any(step: Step[Survival], move: Move) -> None:
    hand = _open_hand(step)
    hand.things += spreads.at_random(step, step.actor.id, HAND - len(hand.things))
    _took(step, hand)


def _took(step: Step[Survival], hand: Hand) -> None:
    if hand.filled:
        hand.filled = []
        spreads.fill(step, step.actor.id)
    step.tell("holds", step.actor, things=hand.names)
    slow, timer = slow_players(step), step.room.timer
    if timer and step.room.phase == "grab" and not step.actor.medium.has_device:
        # Those who share one screen must take turns at it.
        timer.ends_at = max(timer.ends_at, step.clock + step.room.options.grab_seconds * 2 / 3)
    if len(hand.things) == HAND and slow and not step.state.heckled and step.room.phase == "grab":
        step.state.heckled = True
        step.tell("first_full", slow, first=step.actor.name)


def take_typed_things(step: Step[Survival]) -> None:
    """A made-up Thing that is still in its box."""
    for player in slow_players(step) if step.state.free else ():
        thing = Thing(forms.thing(step.room, player.id)[:MAX_THING])
        if thing.text and spreads.holder(step.state, thing, player.id) is None:
            step.state.hands[player.id].things.append(thing)


def slow_players(step: Step[Survival]) -> list[Player]:
    hands = step.state.hands
    return [p for p in step.room.present if p.id in hands and len(hands[p.id].things) < HAND]


def drop(step: Step[Survival], move: Move) -> None:
    if step.room.phase != "grab":
        raise Refused("grab_too_late")
    hand = hand_of(step)
    if not move.words or not set(move.words) <= set(hand.names):
        raise Refused("drop_what", things=hand.names) if hand.things else Refused("empty_hand")
    if fixed := [name for name in move.words if name in hand.fixed]:
        raise Refused("twist_keeps", thing=fixed[0])
    hand.things = [thing for thing in hand.things if thing.text not in move.words]
    hand.done = False
    step.tell("dropped", step.actor, things=list(move.words))


def more(step: Step[Survival], move: Move) -> None:
    step.need_phase("grab")
    hand = _open_hand(step)
    shown, hand.offer = hand.offer, []
    _top_up(step, hand, avoid=shown)
    step.tell("offered", step.actor)
    _tell_the_spread(step, step.actor)


def _tell_the_spread(step: Step[Survival], player: Player) -> None:
    """No prompt holds it, since the table may ask for anybody's prompt."""
    if step.state.secret and not step.state.free:
        offer = [(chip, step.state.thing_on(chip).text) for chip in step.state.hands[player.id].offer]
        step.tell("spread", player, offer=offer)


def refresh_offers(step: Step[Survival]) -> None:
    """Keep a few free Things on offer for each player who has no screen."""
    for player in slow_players(step):
        hand = step.state.hands[player.id]
        if hand.offer or player.medium.told_by != "view":
            before = list(hand.offer)
            _top_up(step, hand, avoid=[])
            if hand.offer != before:
                _tell_the_spread(step, player)


def _top_up(step: Step[Survival], hand: Hand, avoid: list[int]) -> None:
    state, free = step.state, spreads.chips_for(step.state, hand)
    hand.offer = [chip for chip in hand.offer if chip in free]
    if state.secret:
        others = sorted((chip for chip in free if chip not in hand.offer), key=avoid.__contains__)
        hand.offer = (hand.offer + others)[:OFFER]
        return
    size = min(OFFER, len(state.chips) // len(state.hands))
    if len(hand.offer) >= size:
        return
    offered = {chip for other in state.hands.values() if len(other.things) < HAND for chip in other.offer}
    choices = [chip for chip in free if chip not in hand.offer]
    if not state.is_daily:  # Then everybody is offered the same.
        step.chance().shuffle(choices)
    choices.sort(key=lambda chip: (chip in avoid, chip in offered))
    hand.offer += choices[: size - len(hand.offer)]


def heckle(step: Step[Survival], move: Move) -> None:
    step.need_phase("grab")
    if len(move.text) > MAX_HECKLE:
        raise Refused("too_long", limit=MAX_HECKLE)
    slow = [player for player in slow_players(step) if player.id != step.sender.player]
    if not slow:
        raise Refused("nobody_slow")
    by = step.room.name_of(step.sender.player)
    step.tell("heckle" if move.text and by else "host_heckle", slow, by=by, text=move.text)
