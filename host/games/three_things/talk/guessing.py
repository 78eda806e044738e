"""The moves of 3 Things that a message could be, for a second opinion."""

from contextlib import suppress

from host.games.three_things.rules.pitching import Plan
from host.games.three_things.rules.scoring import Count, Verdict
from host.games.three_things.rules.state import HAND, Hand, Survival
from host.games.three_things.talk import grabs, secrecy
from host.games.three_things.talk.reading import ME, VOTE
from host.games.three_things.talk.verdicts import read_verdict, ticked_off, verdict_words
from host.rules.game import waiting_on
from host.rules.moves import Move, Refused
from host.talk.hearing.clauses import Word
from host.talk.hearing.hunches import Guess
from host.talk.hearing.mentions import players_index, things_index
from host.talk.hearing.message import Message
from host.talk.hearing.numbers import SOUND_ALIKES, mark_numbers
from host.talk.hearing.phrases import Situation
from host.talk.hearing.picking import possible_picks


def guesses(message: Message, situation: Situation, strict: Move | None) -> list[Guess]:
    room, player = situation.room, situation.player
    if player is None or player not in waiting_on(room):
        return []
    state: Survival = secrecy.as_they_see_it(situation).room.state
    hand = state.hands.get(player.id)
    if room.phase == "first_judge":
        return possible_picks(message, situation, ME, "me", "me", most=0)
    if room.phase == "vote":
        return possible_picks(message, situation, VOTE, "vote", "vote")
    if room.phase == "score" and state.pitcher in state.hands:
        with suppress(Refused):
            return _counts(message, situation, strict, state.pitcher)
    if room.phase == "grab" and hand and not state.free and not isinstance(strict, Plan):
        return _grabs(message, state, strict)
    if room.phase in ("pitch", "tiebreak") and hand and hand.things:
        return _plans(message, situation, hand, strict)
    return []


def _counts(message: Message, situation: Situation, strict: Move | None, pitcher: int) -> list[Guess]:
    words, about = verdict_words(message, situation, pitcher)
    if (isinstance(strict, Count) and len(strict.verdicts) > 1) or ticked_off(message, situation, pitcher):
        return []
    readings = [strict] if isinstance(strict, Count) else []
    with suppress(Refused):
        readings += filter(None, [read_verdict(message, situation, loosely=True)])
    readings = [reading for reading in readings if reading.players == (about,)]
    found = []
    for count in range(len(situation.room.state.hands[about].things) + 1):
        agreeing = [reading for reading in readings if reading.verdicts[0].count == count]
        move = agreeing[0] if agreeing else Count("count", (about,), verdicts=(Verdict(about, count),))
        found += _ways_to_say(count, move, words, f"readings {len(agreeing)} of {len(readings)}")
    return found


def _ways_to_say(count: int, move: Move, words: list[Word], agreement: str) -> list[Guess]:
    """A guess for each word that could be the count, or else one for the whole message."""
    said = [word for word in words if _count_in(word) == count]
    others = [word for word in words if word.kind == "number" and word.value != count]
    signs = (agreement, f"others {min(len(others), 2)}")
    if not said:
        things = len({word.value for word in words if word.kind == "thing"})
        return [Guess(f"count {count}", move, words, (), (*signs, f"things {things}"))]
    found = []
    for word in said[:3]:
        is_last = all(other.first.start < word.first.start for other in others)
        found.append(Guess("count", move, words, [word], (*signs, f"said as {word.text}", f"last {is_last}")))
    return found


def _count_in(word: Word) -> int | None:
    if word.kind:
        return word.value if word.kind == "number" else None
    return 0 if word.text in grabs.WORDS["score_zero"] else SOUND_ALIKES.get(word.text)


def _grabs(message: Message, state: Survival, strict: Move | None) -> list[Guess]:
    words = grabs.chip_words(message, state)
    found = [Guess(name, Move(name), words) for name in ("more", "any")]
    named = [word for word in words if word.kind == "thing" and len(word.value) == 1]
    chips = tuple(dict.fromkeys(word.value[0] for word in named))
    if not named and not strict:
        named = [word for word in mark_numbers(words, grabs.FRAME) if word.kind == "number"]
        chips = tuple(dict.fromkeys(word.value for word in named if 0 < word.value <= len(state.chips)))
        chips = chips if len(chips) == len(named) == HAND else ()
    if 0 < len(chips) <= HAND and (strict is None or set(strict.numbers) <= set(chips)):
        signs = (f"things {len(chips)}", *(f"doubtful {word.doubtful}" for word in named))
        found.append(Guess("grab", Move("grab", numbers=chips), words, named, signs))
    return found


def _plans(message: Message, situation: Situation, hand: Hand, strict: Move | None) -> list[Guess]:
    """Only a message that names none of their Things is in doubt."""
    words = things_index(hand.names).mark(list(map(Word.of, message.tokens)), grabs.FRAME)
    if any(word.kind == "thing" for word in words):
        return []
    words = players_index(situation.room.seated).mark(words)
    plan = strict if isinstance(strict, Plan) else Plan("plan", text=message.text)
    # Their first words are their plan, however they sound.
    whole = Guess("plan", plan, words, kept_above=0.1 if hand.plan else 0)
    return [whole, *(Guess(name, Move(name), words) for name in ("done", "aloud"))]
