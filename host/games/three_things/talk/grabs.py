"""Hearing a grab: chips by name or number, or Things that a player makes up."""

from itertools import pairwise

from host.games.three_things.rules.state import HAND, Survival
from host.rules.moves import Move, Refused
from host.talk import data
from host.talk.hearing import english
from host.talk.hearing.clauses import Word, asks, clauses, corrected, has, mend, unknown, without_noise
from host.talk.hearing.mentions import things_index
from host.talk.hearing.message import Message
from host.talk.hearing.numbers import mark_numbers, value_of
from host.talk.hearing.phrases import Match, Situation

WORDS = data.word_sets(__package__, "phrases.toml")
FRAME = WORDS["grab_frame"] - {"3", "one"}


class Sure(Move, frozen=True):
    """A move that can be nothing else, so the model is not asked."""


def chip_words(message: Message, state: Survival) -> list[Word]:
    """The message's words, with the face-up Things marked by chip number."""
    index = things_index((up for up, _ in state.chips), first=1)
    return without_noise(index.mark(list(map(Word.of, message.tokens)), FRAME))


def one_chip(word: Word, state: Survival) -> int:
    """The chip that a mention means. Of several that fit, only a free one can be meant."""
    chips = [chip for chip in word.value if state.holder_of(chip) is None] or word.value[:1]
    if len(chips) > 1:
        raise Refused("which_one", names=[state.thing_on(chip).text for chip in chips[:6]])
    return int(chips[0])


def chips_claimed(message: Message, state: Survival, *, strictly: bool = False) -> tuple[int, ...]:
    """The chips in a message that is a grab, with a short remark at most; `strictly` allows none."""
    words = _grab_words(message, state)
    claimed, stray = _claimed_and_stray(words)
    if len(stray) > (0 if strictly else 8):
        return ()
    names_something = 0 < len(stray) <= 2 and not has(stray, english.COMMON)
    if names_something and not any(word.kind for word in words):
        raise Refused("no_such_thing")
    if len(claimed) == 1 and claimed[0].doubtful and claimed[0].text in english.SMALL_TALK:
        return ()
    return tuple(dict.fromkeys(w.value if w.kind == "number" else one_chip(w, state) for w in claimed))


def chips_by_place(message: Message, offer: list[int]) -> tuple[int, ...]:
    """ "The first three" or "the last two" of those that the host listed."""
    words = [token.word for token in message.words if not token.asks]
    for at, (end, number) in enumerate(pairwise(words)):
        count, rest = value_of(number) or 0, {*words[:at], *words[at + 2 :]}
        if end in ("first", "last") and 1 < count <= HAND and rest <= FRAME | english.FILLERS:
            return tuple(offer[:count] if end == "first" else offer[-count:])
    return ()


def _grab_words(message: Message, state: Survival) -> list[Word]:
    """What follows any self-correction, with Things and chip numbers marked."""
    words = chip_words(message, state)
    mend(words, FRAME)
    words = mark_numbers(words, FRAME)
    for before, word, following in zip([None, *words], words, [*words[1:], None], strict=False):
        counts = (before and before.text == "these") or (following and following.text in ("things", "items"))
        if word.kind == "number" and counts:
            word.kind, word.text = "", "these"
    words = corrected(words, lambda word: word.kind in ("thing", "number"), bare_no=not has(words, {"not"}))
    for word in words:
        word.gap = word.gap or word.text in ("before", "unless", "while")
    return words


def _claimed_and_stray(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """The chips in the clauses that grab, and the unknown words of the others."""
    claimed: list[Word] = []
    stray: list[Word] = []
    for clause in clauses(words):
        values = [word for word in clause if word.kind]
        negation = next((i for i, word in enumerate(clause) if _negates(clause, i)), len(clause))
        strange = unknown(clause[:negation], FRAME)
        if asks(clause) and len(words) > len(values):
            continue
        # One unknown word among Things is a Thing that is not there.
        if not strange or (len(strange) == 1 < len(values) and strange[0].text not in english.COMMON):
            claimed += [word for word in clause[:negation] if word.kind]
        else:
            stray += strange
    return claimed, stray


def _negates(clause: list[Word], index: int) -> bool:
    word, following = clause[index], clause[index + 1 : index + 2]
    if word.text == "no" and following and following[0].kind == "number":  # "No. 4".
        return False
    return not word.kind and (word.text in english.NEGATIONS or word.text == "except")


def build_drop(match: Match, situation: Situation) -> Move | None:
    state: Survival = situation.room.state
    hand = state.hands.get(situation.player.id) if situation.player else None
    if hand is None or not match.slot:
        return Move("drop") if not match.slot or (situation.table and match.exact) else None
    words = mark_numbers(things_index(hand.names).mark(list(map(Word.of, match.filled)), FRAME), FRAME)
    if unknown(words, FRAME):
        return None if len(words) > 2 or situation.room.phase != "grab" else Move("drop")
    chips = {word.value for word in words if word.kind == "number"}
    places = {word.value[0] for word in words if word.kind == "thing" and len(word.value) == 1}
    names = [thing.text for place, thing in enumerate(hand.things) if place in places or thing.chip in chips]
    return Move("drop", words=tuple(names))
