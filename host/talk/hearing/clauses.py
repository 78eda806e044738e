"""Reading a message clause by clause.

A clause counts as part of a move only if the situation knows every word in it. The others are remarks,
so "2, my dog is 3" is a 2, and "my dog is 3" is nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from host.talk.hearing import english
from host.talk.hearing.message import NO_GAP, Token

JOINTS = frozenset({"but", "because", "so", "though", "although", "since", "therefore"})
_OPENERS = english.SMALL_TALK - {"much", "good", "bad", "slow", "funny", "hard", "very"} | english.PRONOUNS
_OPENERS |= {"does", "him", "her"}
CORRECTIONS = frozenset({"no", "nope", "nah", "wait", "sorry", "oops", "whoops", "actually", "mean", "meant"})
CORRECTIONS |= {"scratch", "correction", "rather", "jk", "kidding", "nvm", "nevermind", "typo"}
_AROUND_CORRECTIONS = frozenset(
    {"i", "that", "thats", "it", "its", "make", "you", "know", "what", "a", "the"}
)
_AROUND_CORRECTIONS |= {"was", "my", "bad", "hang", "hold", "on", "lets", "say", "go", "with", "to", "mind"}
_AROUND_CORRECTIONS |= {"never", "give", "them", "him", "her", "me", "ill", "take", "change"}


@dataclass(slots=True)
class Word:
    """A word, or several that name one player, Thing or number."""

    text: str
    first: Token
    last: Token
    kind: str = ""  # Empty for a plain word.
    value: Any = None
    doubtful: bool = False  # It only sounds like what it was taken for.
    gap: int = NO_GAP

    @classmethod
    def of(cls, token: Token) -> "Word":
        return cls(token.word, token, token, "emoji" if token.emoji else "", gap=token.gap)


def without_noise(words: Iterable[Word]) -> list[Word]:
    """Drop noises and emoji, each leaving a pause behind."""
    kept: list[Word] = []
    pause = NO_GAP
    for word in words:
        if word.kind == "emoji" or (not word.kind and word.text in english.NOISES):
            pause = max(pause, word.gap, 1)
        else:
            word.gap, pause = max(word.gap, pause), NO_GAP
            kept.append(word)
    return kept


def clauses(
    words: Sequence[Word], joined: Callable[[Word, Word], bool] = lambda a, b: False
) -> list[list[Word]]:
    parts: list[list[Word]] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        last = parts[-1][-1] if parts else None
        # In "Zoë is so fast" the "so" joins nothing.
        degree = word.text == "so" and following and not following.kind and following.text not in _OPENERS
        if last is None or (word.gap and not joined(last, word)) or (word.text in JOINTS and not degree):
            parts.append([])
        parts[-1].append(word)
    return parts


def mend(words: Iterable[Word], vocabulary: frozenset[str]) -> None:
    for word in words:
        if not word.kind:
            word.text = english.mended(word.text, vocabulary)


def unknown(words: Iterable[Word], vocabulary: frozenset[str]) -> list[Word]:
    return [
        word
        for word in words
        if not (word.kind or word.text in vocabulary or word.text in english.FILLERS or word.text in JOINTS)
    ]


def has(words: Iterable[Word], texts: Iterable[str]) -> bool:
    return any(not word.kind and word.text in texts for word in words)


def asks(words: Iterable[Word]) -> bool:
    return any(word.first.asks for word in words)


def corrected(words: Sequence[Word], is_value: Callable[[Word], bool], *, bare_no: bool = True) -> list[Word]:
    """What follows the last self-correction: "2, no wait, 3" is "3", and "2, no wait" is nothing."""
    start, previous = 0, None
    for index, word in enumerate([*words, None]):
        if word is not None and not is_value(word):
            continue
        if previous is not None:
            between = [other.text for other in words[previous + 1 : index]]
            tail = list(dropwhile(lambda text: text not in CORRECTIONS, between))
            if word is None:
                if len(tail) > 1 and CORRECTIONS.issuperset(tail) and "wait" in tail:
                    return []
            elif between[-2:] == ["ok", "fine"] or _is_correction(tail, bare_no=bare_no):
                start = index
                word.first.asks = word.first.asks and "what" not in tail
        previous = index
    return list(words[start:])


def _is_correction(texts: list[str], *, bare_no: bool) -> bool:
    marks = CORRECTIONS.intersection(texts)
    if not bare_no:
        marks -= {"no", "nope", "nah", "sorry"}
    return bool(marks) and all(
        text in CORRECTIONS or text in _AROUND_CORRECTIONS or text in english.FILLERS for text in texts
    )
