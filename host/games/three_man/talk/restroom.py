"""Hearing whose restroom break it is."""

from host.rules.moves import Move
from host.talk.hearing import english
from host.talk.hearing.by_meaning import marked
from host.talk.hearing.clauses import Word, has
from host.talk.hearing.message import Message, parse
from host.talk.hearing.phrases import Match, Situation

_PADDING = english.NOISES | english.FILLERS


def for_a_player(match: Match, situation: Situation) -> Move | None:
    """Only with a sure name, since "toilet break bro" is the sender's own."""
    words = _telling(parse(match.text), situation)
    is_sure = len(words) == 1 and _is_one_player(words[0]) and not words[0].doubtful
    return Move("restroom", tuple(words[0].value)) if is_sure else None


def by_meaning(message: Message, situation: Situation) -> Move:
    """ "Di is going to the loo" is not its sender's break."""
    words = _telling(message, situation)
    is_subject = len(words) > 1 and _is_one_player(words[0]) and not words[1].gap
    is_theirs = is_subject and not situation.named and not has(words, {"i", "im", "ill", "me", "my"})
    return Move("restroom", tuple(words[0].value) if is_theirs else ())


def _telling(message: Message, situation: Situation) -> list[Word]:
    return [word for word in marked(message, situation) if word.kind or word.text not in _PADDING]


def _is_one_player(word: Word) -> bool:
    return word.kind == "player" and len(word.value) == 1
