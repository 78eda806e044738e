"""Hearing which standing rule is to be dropped."""

from collections.abc import Sequence

from host.games.three_man.rules import rulebook
from host.games.three_man.rules.state import Dice
from host.games.three_man.talk.dice import WORDS
from host.games.three_man.talk.stems import stems
from host.rules.moves import Move
from host.rules.room import Room
from host.talk.hearing.message import Message, Token, tokenize
from host.talk.hearing.numbers import ORDINALS, value_of
from host.talk.hearing.phrases import Match, Situation

_PLACES = {word: place for place, word in enumerate(ORDINALS[:8], 1)} | {"oldest": 1}


def dropped(match: Match, situation: Situation) -> Move | None:
    """DROP RULE 2, and the like. DROP 2 counts only while a rule stands."""
    room, words = situation.room, match.message.words
    is_a_number = len(match.filled) == 1 and value_of(match.filled[0].word) is not None
    frame = [token.word for token in words if len(match.filled) == 1 or token not in match.filled]
    if {"rule", "rules"} & set(frame) or (is_a_number and rulebook.rules_of(room)):
        return drop_of(words, room)
    return None


def drop_of(tokens: Sequence[Token], room: Room[Dice]) -> Move:
    """A rule by its number, its place or its words. The rules ask which one if there is none."""
    rules, words = rulebook.texts_of(room), [token.word for token in tokens]
    places = _PLACES | dict.fromkeys(("last", "latest", "newest", "that", "this"), len(rules))
    said = stems(word for word in words if word not in places and value_of(word) is None)
    said -= stems(WORDS["dropping"])
    shared = [len(said & stems(token.word for token in tokenize(text))) for text in rules]
    most = max(shared, default=0)
    if most and shared.count(most) == 1:
        return Move("drop", words=(rules[shared.index(most)],))
    if {"all", "every"} & set(words) and not most:
        return Move("drop", words=tuple(rules))
    numbers = [
        number
        for before, word in zip(["", *words], words, strict=False)
        if (number := value_of(word)) is not None and not (word == "one" and before in {*places, "the"})
    ]
    if not (numbers or said):
        numbers = [places[word] for word in words if word in places][-1:] or [1] * (len(rules) == 1)
    return Move("drop", numbers=tuple(sorted(numbers)))


def drop_by_meaning(message: Message, situation: Situation) -> Move | None:
    room = situation.room
    if not rulebook.rules_of(room):
        return None
    move = drop_of(message.words, room)
    if not (move.words or move.numbers):
        raise rulebook.which_rule(room)
    return move
