"""Hearing which plan of a ballot is meant: by its number, its place, a Thing or a word that only it has."""

from host.games.three_things.rules.state import Pitch
from host.games.three_things.talk.grabs import WORDS, Sure
from host.games.three_things.talk.quotes import words_in
from host.rules.moves import Move, Refused
from host.rules.room import Player
from host.talk.hearing import corrections, english
from host.talk.hearing.clauses import Word, asks, clauses, corrected, has, unknown, without_noise
from host.talk.hearing.mentions import players_index, things_index
from host.talk.hearing.message import Message
from host.talk.hearing.numbers import ORDINALS, mark_numbers, mark_sound_alikes
from host.talk.hearing.phrases import Situation

PLACES = {word: place for place, word in enumerate(ORDINALS[:6], 1)}
FRAME = WORDS["ballot_frame"] | WORDS["vote_sure"] | WORDS["score_praise"]
AGAINST = english.NEGATIONS | WORDS["vote_against"] | WORDS["score_scorn"] | {"mine", "except"}
_CHEERS = frozenset({"cheer", "cheers", "bravo", "applause"})
_POINTS = frozenset({"one", "plan", "vote"})  # Without one, a word from a plan is only somebody quoting it.
_NO_CLUE = FRAME | AGAINST | english.COMMON


def read_vote(message: Message, situation: Situation) -> Move | None:
    heat: list[Pitch] = situation.room.state.heat
    rest, _ = corrections.after_the_apology(message)  # "No wait, 1" needs no UNDO, since a vote can change.
    words = _marked(rest or message, heat, situation.room.seated)
    name = "cheer" if has(words[:1], _CHEERS) else "vote"
    fitting = [
        clause
        for clause in clauses(corrected(words, lambda word: bool(word.kind)))
        if any(word.kind for word in clause)
        and not has(clause, AGAINST)
        and not (asks(clause) and clause[1:])
    ]
    plain = [clause for clause in fitting if not unknown(clause, FRAME | _CHEERS)]
    plain = plain[-1:] if plain and plain[-1][0].text == "but" else plain
    named = [word for clause in plain or fitting for word in clause if word.kind]
    if not named:
        return None
    numbers = set.intersection(*(word.value for word in [w for w in named if w.kind == "number"] or named))
    if len(numbers) != 1:
        if plain:
            raise Refused(f"{name}_by_number", last=len(heat))
        return None
    if name == "cheer":  # UNDO makes a cheer again, and so needs a plain Move.
        return Move(name, numbers=tuple(numbers))
    return (Sure if plain else Move)(name, numbers=tuple(numbers))


def _marked(message: Message, heat: list[Pitch], players: list[Player]) -> list[Word]:
    """The value of each word that points at plans is the set of their numbers."""
    things = [(number, thing) for number, pitch in enumerate(heat, 1) for thing in pitch.things]
    words = things_index(thing for _, thing in things).mark(list(map(Word.of, message.tokens)), FRAME)
    words = mark_numbers(without_noise(words), FRAME - {"one"})
    words = players_index(players).mark(words, FRAME | english.COMMON | PLACES.keys())
    points = any(word.text in _POINTS for word in words)
    if 0 < len(words) <= 3 and not any(word.kind for word in words):
        mark_sound_alikes(words)
    places = PLACES | {"last": len(heat), "final": len(heat)} | ({"middle": 2} if len(heat) == 3 else {})
    written = [set(words_in(pitch.plan)) for pitch in heat]
    for before, word in zip([None, *words], words, strict=False):
        if word.kind == "thing":
            word.value = {things[place][0] for place in word.value}
        elif word.kind == "player":  # A guess at the writer gets the same answer, right or wrong.
            word.value = set()
        elif (
            word.text in ("one", "won") and before and not word.gap and (before.kind or before.text == "the")
        ):
            word.kind, word.text = "", "one"  # As in "the fez one".
        elif word.kind:
            word.value = {word.value}
        elif word.text in places and not (before and before.text in ("a", "one", "1")):  # "One second".
            word.kind, word.value = "number", {places[word.text]}
        elif len(word.text) > 3 and word.text not in _NO_CLUE:
            word.value = {number for number, own in enumerate(written, 1) if word.first.raw in own}
            word.kind = "quote" if len(word.value) == 1 and points else ""
    return words
