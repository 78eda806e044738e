"""A plan's own best words, and whether two plans are the same."""

import re
from collections.abc import Iterable

from host.talk.hearing import english
from host.talk.hearing.message import fold

SHORTEST, LONGEST, MOST_CHARACTERS = 3, 9, 56
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_BREAK = re.compile(
    r"[.,;:!?\n()\"“”]|\s[-–—]+\s|\b(?:and|then|while|so|but|because|until|which)\b", re.IGNORECASE
)
_PURPOSE = re.compile(r"\b(?:to|with|that|as|when|if)\b", re.IGNORECASE)
_SUBJECT = re.compile(r"^(?:(?:i|we)(?:['’]?(?:ll|d))?\s+(?:(?:will|would|just|simply)\s+)*)", re.IGNORECASE)


def words_in(*texts: str) -> list[str]:
    return [fold(word) for text in texts for word in _WORD.findall(text)]


def best_words(plan: str, given: Iterable[str]) -> str:
    """The clause with the most of the writer's own unusual words. `given` are the card and the Things."""
    known = english.COMMON | set(words_in(*given))

    def worth(clause: str) -> float:
        words = words_in(clause)
        own = sum(min(len(word), 10) for word in set(words) if word not in known and len(word) > 3)
        return own / len(words) ** 0.3 if len(words) >= SHORTEST and _fits(clause) else 0

    clauses = [_SUBJECT.sub("", clause.strip()) for clause in _BREAK.split(plan)]
    pieces = [
        piece.strip()
        for clause in clauses
        for piece in ([clause] if _fits(clause) else _PURPOSE.split(clause))
    ]
    best = max(pieces, key=worth, default="")
    return best if worth(best) else ""


def _fits(clause: str) -> bool:
    return len(words_in(clause)) <= LONGEST and len(clause) <= MOST_CHARACTERS


def is_the_same(plan: str, other: str, things: Iterable[str]) -> bool:
    """Apart from its Things."""
    ours, theirs = (set(words_in(each)) - set(words_in(*things)) for each in (plan, other))
    return len(ours) >= 5 and len(ours & theirs) >= 0.8 * len(ours | theirs)
