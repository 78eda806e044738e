"""Which kind of move a message can be, phase by phase."""

import re
from contextlib import suppress

from host.games.three_things.rules import appeals
from host.games.three_things.rules.pitching import Plan
from host.games.three_things.rules.state import HAND, Hand, Survival
from host.games.three_things.talk import grabs, made_up, moments, plans, secrecy, votes
from host.games.three_things.talk.verdicts import read_mending, read_verdict
from host.rules.game import waiting_on
from host.rules.moves import Move, Refused
from host.rules.room import Player, Room
from host.talk.hearing import commands, english
from host.talk.hearing.clauses import Word
from host.talk.hearing.mentions import players_index, things_index
from host.talk.hearing.message import Message
from host.talk.hearing.phrases import Builder, Match, Situation
from host.talk.hearing.picking import Purpose, pick

_COUNT_AND_REMARK = re.compile(r"[0-3][.,:!] \D*$")
VOTE, ME = Purpose(grabs.WORDS, "vote"), Purpose(grabs.WORDS, "me")


def _hand(situation: Situation) -> Hand | None:
    state: Survival = situation.room.state
    return state.hands.get(situation.player.id) if situation.player else None


def _is_waited_on(situation: Situation) -> bool:
    return situation.player in waiting_on(situation.room)


def is_writing(situation: Situation) -> bool:
    hand, phase = _hand(secrecy.as_they_see_it(situation)), situation.room.phase
    if phase == "scenario":
        return _is_waited_on(situation)
    if phase in ("grab", "appeal", "ballot"):
        return bool(hand and hand.things and phase == "grab")
    return bool(hand and hand.things and hand.score is None and (phase != "score" or not hand.complete))


def planner_of(message: Message, room: Room[Survival]) -> Player | None:
    """The one player with no device whose Things it has a plan for."""
    if room.phase not in ("grab", "pitch") or room.state.secret:
        return None
    planners = [
        room.player(who)
        for who, hand in room.state.hands.items()
        if hand.score is None and len(plans.covered(message, hand.names)) > 1
    ]
    return planners[0] if len(planners) == 1 and not planners[0].medium.has_device else None


def is_exact(move: Move, message: Message) -> bool:
    """The forms in which a plan, a verdict, a card and a made-up Thing cannot be anything else."""
    text = message.text
    if isinstance(move, grabs.Sure):
        return True
    match move.name:
        case "go":  # The table names the first judge. Anywhere else, "it was Sam" would mend a move.
            return True
        case "question":
            return True
        case "plan":
            return text != move.text  # It was signed off with DONE, or replaces another.
        case "count":
            return "✅" in text or "❌" in text or bool(_COUNT_AND_REMARK.match(text))
        case "scenario":
            return text != move.text
    return move.name == "grab" and len(move.words) == 1 and text.startswith("I'll take ")


def read(message: Message, situation: Situation) -> Move | None:
    situation = secrecy.as_they_see_it(situation)
    hand = _hand(situation)
    if situation.room.phase == "ballot":
        return _in_a_ballot(message, situation, hand)
    if secrecy.is_spoken_for(situation) and situation.room.phase in ("grab", "pitch"):
        return grabs.Sure("grab") if situation.named else None  # The rules refuse it, whatever it says.
    if not message.words:
        laughs = any(token.word in grabs.WORDS["laughs"] for token in message.tokens)
        if laughs and not _is_waited_on(situation) and moments.may_cheer(situation.room, situation.player):
            return Move("cheer")
    is_open = hand and hand.score is None and (hand.plan or situation.room.phase == "pitch")
    new_plan = plans.read_new_plan(message, hand) if hand and is_open else None
    return new_plan or read_mending(message, situation) or _in_its_phase(message, situation)


def _in_a_ballot(message: Message, situation: Situation, hand: Hand | None) -> Move | None:
    """A plan that was still on its way is no vote for whatever it mentions."""
    vote, is_long = votes.read_vote(message, situation), len(message.words) > 7 or ":" in message.text
    if hand and is_long and not situation.table and not isinstance(vote, grabs.Sure):
        return plans.read_plan(message, hand, needs_a_thing=True) or vote
    return vote


def _in_its_phase(message: Message, situation: Situation) -> Move | None:
    phase, hand = situation.room.phase, _hand(situation)
    if phase == "first_judge":
        return _volunteer(message, situation)
    if phase == "scenario":
        return _scenario(message) if _is_waited_on(situation) else None
    if phase == "vote":
        return _vote(message, situation)
    if phase == "appeal":  # The round goes on behind it, so a grab or a plan is no chatter.
        return _grab_or_plan(message, situation, hand) if hand and hand.score is None else None
    if phase == "score" and _is_waited_on(situation):
        return read_verdict(message, situation)
    if hand is None:
        return _from_outside_the_round(message, situation)
    if phase == "tiebreak":
        return plans.read_plan(message, hand, needs_a_thing=not _is_waited_on(situation))
    if phase == "score" and len(message.words) <= 2 and (count := _quietly_a_count(message, situation)):
        return count
    return _grab_or_plan(message, situation, hand)


def _scenario(message: Message) -> Move | None:
    label, _, text = message.text.partition(":")
    if label.lower() == "scenario" and text.strip():
        return Move("scenario", text=text.strip())
    return (
        Move("scenario", text=message.text)
        if len(message.words) > 1 and not plans.is_small_talk(message)
        else None
    )


def _volunteer(message: Message, situation: Situation) -> Move | None:
    words = {token.word for token in message.words}
    try:
        picked = pick(message, situation, ME, self_counts=True)
    except Refused as refusal:
        if refusal.code == "who":
            raise
        return None
    player = situation.player
    tells_when = "i" in words and words & grabs.WORDS["me_recent"] and words & {"one", "used", "did"}
    is_named = situation.named and words & {"judge", "judges", "judging"} and "?" not in message.text
    if player and is_named and not words & english.NEGATIONS:
        return Move("go", (player.id,))
    if player and (picked == [player.id] or (tells_when and not words & english.NEGATIONS)):
        return Move("me")
    return Move("go", tuple(picked)) if len(picked) == 1 and situation.table else None


def _vote(message: Message, situation: Situation) -> Move | None:
    picked = pick(message, situation, VOTE, self_counts=False)
    return Move("vote", tuple(picked)) if picked else None


def _quietly_a_count(message: Message, situation: Situation) -> Move | None:
    """A bare count from somebody who is not the judge, for the rules to refuse."""
    if situation.room.state.pitcher is None:
        return None
    if not any(token.word.isdecimal() and int(token.word[:3]) <= HAND for token in message.words):
        return None
    try:
        return read_verdict(message, situation)
    except Refused:
        return None


def _from_outside_the_round(message: Message, situation: Situation) -> Move | None:
    """The judge, a newcomer or the table: a grab or a count of theirs is refused with the reason."""
    state: Survival = situation.room.state
    if situation.room.phase == "score":
        return _quietly_a_count(message, situation)
    if situation.room.phase == "pitch" and situation.player is None and not plans.is_small_talk(message):
        raise Refused("who")
    try:
        chips = () if state.free else grabs.chips_claimed(message, state)
    except Refused:
        return None
    return Move("grab", numbers=chips) if chips else None


def _grab_or_plan(message: Message, situation: Situation, hand: Hand) -> Move | None:
    state: Survival = situation.room.state
    phase = state.appeal.phase if state.appeal else situation.room.phase
    grabbing = phase == "grab" and len(hand.things) < HAND
    if grabbing and state.secret and not state.free and (chips := grabs.chips_by_place(message, hand.offer)):
        return grabs.Sure("grab", numbers=chips)  # In public, the offer may have changed since they read it.
    if grabbing and (listed := _plainly_a_list(message, state, hand)):
        return listed
    if phase == "grab" or not hand.things:
        if plan := plans.read_grab_with_plan(message, state, hand):
            return plan
    covers = plans.covered(message, hand.names) if hand.things else ()
    if not covers and (grab := _grab(message, state, hand, eager=grabbing or not hand.things)):
        if hand.filled and not hand.plan:  # It crossed the whistle, and the model expects a plan by now.
            return grabs.Sure("grab", numbers=grab.numbers, words=grab.words, text=grab.text)
        return _unless_about_their_own(grab, message, hand)
    if not hand.things:
        return None
    unsure = grabbing or _may_be_chat(message, situation, hand, phase)
    carries_on = phase == "pitch" and _goes_on(message)
    return plans.read_plan(message, hand, needs_a_thing=unsure and not carries_on)


def _plainly_a_list(message: Message, state: Survival, hand: Hand) -> Move | None:
    if not state.free:  # Even where the list repeats a Thing that they hold.
        return _grab(message, state, hand, eager=False) if hand.things else None
    things = made_up.made_up(message, hand) if message.text.count(" - ") == HAND - 1 else ()
    return made_up.grab_of(things) if len(things) == HAND and "\n" not in message.text else None


def _unless_about_their_own(grab: Move, message: Message, hand: Hand) -> Move:
    """From its holder, "so the dog is me now" is no second grab of the dog."""
    own = {*hand.names, *(thing.chip for thing in hand.things)} >= {*grab.numbers, *grab.words}
    is_a_sentence = len(message.words) > 2 + 2 * len(grab.numbers + grab.words)
    return Plan("plan", text=message.text) if own and is_a_sentence else grab


def _may_be_chat(message: Message, situation: Situation, hand: Hand, phase: str) -> bool:
    """While others grab or are scored there is a lot of chat, so a plan must show that it is one."""
    length = len(message.words)
    votes = situation.room.state.appeal is not None and _is_waited_on(situation) and length < 8
    first = players_index(situation.room.seated).mark([Word.of(token) for token in message.words[:1]])
    calls_to_a_player = length < 7 and any(word.kind and not word.doubtful for word in first)
    return votes or hand.complete or (phase != "pitch" and length < 6) or calls_to_a_player


def _goes_on(message: Message) -> bool:
    """Whether a message carries on from a plan that was already complete."""
    words = [token.word for token in message.words if token.word not in english.NOISES]
    return len(words) > 3 and words[0] in ("and", "also", "then", "ps", "finally", "after", "if", "meanwhile")


def _grab(message: Message, state: Survival, hand: Hand, *, eager: bool) -> Move | None:
    if state.free:
        listed = (
            "," in message.text and len(message.words) <= 6 and len(hand.things) - len(hand.filled) < HAND
        )
        things = made_up.made_up(message, hand) if eager or listed else ()
        if things:
            return made_up.grab_of(things)
        return Move("grab", words=tuple(hand.names)) if plans.is_bare_list(message, hand.names) else None
    try:
        chips = grabs.chips_claimed(message, state, strictly=not eager)
    except Refused:
        if eager:
            raise
        return None
    return Move("grab", numbers=chips) if chips else None


def build_heckle(match: Match, situation: Situation) -> Move | None:
    hand = _hand(secrecy.as_they_see_it(situation))
    if situation.writing and match.slot:
        about_things = hand is not None and plans.covered(match.message, hand.names)
        if situation.room.phase != "grab" or (about_things and match.filled[0].word in ("the", "them", "it")):
            return None
    return Move("heckle", text=match.text)


def build_done(match: Match, situation: Situation) -> Move | None:
    """With nothing written, PASS sits the round out."""
    hand, words = _hand(secrecy.as_they_see_it(situation)), {token.word for token in match.message.words}
    sits_out = words & {"pass", "give"} and situation.room.phase in ("grab", "pitch")
    return Move("pass" if sits_out and not (hand and (hand.plan or hand.aloud)) else "done")


def build_cheer(match: Match, situation: Situation) -> Move | None:
    """In a ballot, what follows CHEER is a plan before it is a name."""
    if situation.room.phase == "ballot" and match.filled:
        with suppress(Refused):
            return votes.read_vote(match.message, situation) or commands.plain(match, situation)
    return commands.plain(match, situation)


def build_me(match: Match, situation: Situation) -> Move | None:
    """ME counts while the first judge is sought; just afterwards it is told that it came too late."""
    state: Survival = situation.room.state
    late = state.round == 1 and not state.by_room and situation.room.phase in ("grab", "scenario")
    return Move("me") if situation.room.phase == "first_judge" or late else None


def build_appeal(match: Match, situation: Situation) -> Move | None:
    state: Survival = situation.room.state
    scoring = appeals.last_scoring(state, situation.player.id) if situation.player else None
    if not match.filled:
        return Move("appeal")
    things = scoring[0].things if scoring else []
    if match.text in things:
        return Move("appeal", words=(match.text,))
    words = things_index(things).mark(list(map(Word.of, match.filled)))
    named = tuple(things[place] for word in words if word.kind == "thing" for place in word.value)
    # "Appeal to its vanity with the mirror" is a plan.
    if len(match.filled) > 5 or (not named and (situation.writing or not match.exact)):
        return None
    return Move("appeal", words=named or (match.text,))


def build_appeal_vote(match: Match, situation: Situation) -> Move | None:
    """Without an appeal, "not fair" is table talk."""
    return Move(match.command) if situation.room.phase == "appeal" or len(match.message.words) == 1 else None


BUILDERS: dict[str, Builder] = {
    "drop": lambda match, situation: grabs.build_drop(match, secrecy.as_they_see_it(situation)),
    "heckle": build_heckle,
    "done": build_done,
    "cheer": build_cheer,
    "me": build_me,
    "appeal": build_appeal,
    "fair": build_appeal_vote,
    "unfair": build_appeal_vote,
}
