"""What to do about a recording: act on its likeliest move, ask about it, or let it pass."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from host.rules.moves import Refused, Sender
from host.rules.room import Room
from host.talk import asking, overhearing
from host.talk.asking import Attempt
from host.talk.hearing.by_meaning import ANSWERS
from host.talk.outcomes import Outcome, Outcomes
from host.talk.turn import Reading, Speech, Surroundings
from voice.hints import Candidate


class Bars(NamedTuple):
    act: float
    ask: float
    act_on_a_lone_number: (
        float  # People say one less clearly than the fitting's voices, and talk is full of its likes.
    )


# `training/ears.py` prints what they give. An open microphone hears far more talk than calls.
MEANT, STRAY, OVER_THE_HOST = Bars(0.7, 0.05, 0.9), Bars(0.7, 0.35, 0.95), Bars(0.9, 0.7, 0.97)
AN_ANSWER = 0.2  # To a question, which changes nothing.
AS_HEARD = 0.5  # From this chance a yes, a no, a mistake or "Host" is taken at its word.
SAID_AGAIN = 8  # How much a first try that was sure multiplies the odds of the same move.
DENIED = 0.05  # The same, for one that was asked about and got a no.
SECONDS_TO_TRY_AGAIN, SECONDS_AFTER_HOST = 30, 6


@dataclass(slots=True)
class Choice:
    """With no reading, an open microphone heard nothing to answer."""

    reading: Reading | None
    heard: str
    stray: bool = False
    attempt: Attempt | None = None  # Worth keeping for the next recording.


def choose(room: Room[Any], sender: Sender, text: str, speech: Speech, around: Surroundings) -> Choice:
    earlier, now = _earlier(room, sender, around), around.now
    speech = replace(speech, candidates=speech.candidates or (Candidate(text, 1),))
    if speech.vocabulary is not None:
        if sum(chance for words, chance in speech.candidates if overhearing.is_wake_word(words)) >= AS_HEARD:
            return Choice(None, text, True, Attempt(room.waits, now, {}, called=True))
        if earlier and earlier.called and now < earlier.at + SECONDS_AFTER_HOST:
            speech = replace(speech, vocabulary=None)
    outcomes = Outcomes(room, sender, speech, around).by_name()
    chances = _joined({name: each.chance for name, each in outcomes.items() if each.is_a_move}, earlier)
    kept = {name: round(chance, 3) for name, chance in chances.items() if chance >= MEANT.ask / 2}
    attempt = Attempt(room.waits, now, kept, earlier.denied if earlier else ()) if kept or earlier else None
    others = (each for each in outcomes.values() if not each.is_a_move and _is_taken_as_heard(each))
    other, best = next(others, None), max(chances, key=chances.__getitem__, default="")
    if best and not (other and (other.reading.move or other.reading.replies)):
        outcome, again = outcomes[best], speech.just_asked and best == _asked_about(room, sender, around)
        if reading := _acted_on_or_asked(replace(outcome, chance=chances[best]), speech, again=again):
            return Choice(reading, outcome.heard, outcome.stray, attempt if reading.doubt else None)
    if other:
        return Choice(other.reading, other.heard, other.stray)
    meant = sum(chance for words, chance in speech.candidates if not overhearing.is_stray(words, speech))
    if speech.vocabulary is not None and meant < AS_HEARD:
        return Choice(None, text, True, attempt if kept else None)
    unheard = Reading(text, sender, room.waits, sender.player, refusal=Refused("not_heard"))
    return Choice(unheard, text, False, attempt)


def _earlier(room: Room[Any], sender: Sender, around: Surroundings) -> Attempt | None:
    last = around.attempts.get(asking.key_of(sender))
    return last if last and last.turn == room.waits and around.now < last.at + SECONDS_TO_TRY_AGAIN else None


def _asked_about(room: Room[Any], sender: Sender, around: Surroundings) -> str:
    question = asking.standing(around.questions, sender, room)
    return asking.name_of(question.the_move(), question.actor) if question else ""


def _joined(chances: dict[str, float], earlier: Attempt | None) -> dict[str, float]:
    """Whoever was not heard is likely to say the same again."""
    if earlier is None:
        return chances
    odds = {
        name: chance * (DENIED if name in earlier.denied else 1 + SAID_AGAIN * earlier.chances.get(name, 0))
        for name, chance in chances.items()
    }
    total = sum(odds.values()) + max(0, 1 - sum(chances.values()))
    return {name: each / total for name, each in odds.items()}


def _is_taken_as_heard(outcome: Outcome) -> bool:
    return outcome.chance >= (STRAY.act if outcome.stray and not outcome.reading.replies else AS_HEARD)


def _acted_on_or_asked(outcome: Outcome, speech: Speech, *, again: bool) -> Reading | None:
    reading, chance = outcome.reading, outcome.chance
    bars = MEANT if not outcome.stray else OVER_THE_HOST if speech.over_the_host else STRAY
    if speech.may_be_the_host:
        bars = Bars(math.inf, OVER_THE_HOST.ask, math.inf)
    if reading.replies:
        return reading if chance >= AS_HEARD else None
    if reading.move and reading.move.name in ANSWERS:
        return reading if chance >= (bars.act if outcome.stray else AN_ANSWER) else None
    if chance >= (bars.act_on_a_lone_number if speech.lone_number and not again else bars.act):
        return replace(reading, doubt="") if again and reading.doubt == "likely" else reading
    return replace(reading, doubt=reading.doubt or "likely") if chance >= bars.ask else None
