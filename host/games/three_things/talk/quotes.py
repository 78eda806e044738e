"""A plan's own best words."""

import re
from collections.abc import Sequence

from host.games.three_things.talk.stretches import is_quotable
from host.talk.hearing import english
from host.talk.hearing.message import fold

SHORTEST, LONGEST, MOST_CHARACTERS = 3, 10, 60
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_BREAK = re.compile(
    r"[.,;:!?](?!\d)|[\n()\"“”]|\s[-–—]+\s|\b(?:and|then|while|but|because|until)\b|\bso\b(?= (?:i|it|the|they|we)\b)",
    re.IGNORECASE,
)
_SAYABLE = re.compile(r"[\w\s'’$.%-]+")
_HANGING = frozenset({"who", "which", "that", "what", "where", "sorry", "basically"})


def words_in(*texts: str) -> list[str]:
    return [fold(word) for text in texts for word in _WORD.findall(text)]


def best_words(plan: str, given: Sequence[str]) -> str:
    """The clause with the most of the writer's own unusual words. `given` are the card and the Things.

    A clause is never cut, since a part of one may say the opposite.
    """
    known = english.COMMON | set(words_in(*given))

    def worth(clause: str) -> float:
        words = words_in(clause)
        own = sum(min(len(word), 8) for word in set(words) if word not in known and len(word) > 3)
        is_fit = _stands_alone(clause, words) and is_quotable(clause, " ".join(given))
        return own / len(words) ** 0.3 if is_fit else 0

    best = max((clause.strip() for clause in _BREAK.split(plan)), key=worth)
    return best if worth(best) else ""


def _stands_alone(clause: str, words: list[str]) -> bool:
    if not (
        SHORTEST <= len(words) <= LONGEST and len(clause) <= MOST_CHARACTERS and _SAYABLE.fullmatch(clause)
    ):
        return False
    return words[0] not in _HANGING and english.NOISES.isdisjoint(map(english.usual_form, words))
