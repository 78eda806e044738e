"""Whether a plan says again what an earlier one said, whatever its Things and its card.

Both are boiled down to the words that carry a plan, with a blank for each Thing and for the danger. A word is an echo
where both plans have it beside the same neighbour, so a shared verb counts for little, and order for nothing.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from host.games.three_things.rules import parts
from host.games.three_things.rules.parts import LISTS, WORD, bare, stem

BLANK = "_"
PARTICLE, ORDINARY, UNUSUAL = 0.5, 1.0, 1.5  # What a word weighs.
MOSTLY, LARGELY = 0.65, 0.4  # Shares of a part's weight.
# The weight of echoes that makes a rerun: of a stock sentence, of words that are mostly echo, and of any at all.
STOCK, PLAIN, UNMISTAKABLE = 2.5, 4.0, 7.0
VERY_SHORT = 6  # Words.

_ALIKE = {stem(word): stem(line.split()[0]) for line in LISTS["alike"].split("\n") for word in line.split()}
_ANYTHING = frozenset(LISTS["anything"].split())
_WEIGHTS = {stem(word): ORDINARY for word in parts.ORDINARY} | {
    stem(word): PARTICLE for word in parts.PARTICLES
}


class Written(NamedTuple):
    plan: str
    things: tuple[str, ...]
    card: str


class _Echo(NamedTuple):
    weight: float
    of: float

    def is_over(self, share: float) -> bool:
        return self.weight > 0 and self.weight >= share * self.of


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    kept = (word for word in map(bare, WORD.findall(text)) if word not in parts.SMALL)
    return tuple(BLANK if word in _ANYTHING else stem(word) for word in kept)


@lru_cache(maxsize=2048)
def _telling(text: str) -> frozenset[str]:
    return frozenset(word for word in _words(text) if word != BLANK and word not in _WEIGHTS)


def _boiled_down(text: str, blanks: frozenset[str]) -> list[str]:
    words = [BLANK if word in blanks else _ALIKE.get(word, word) for word in _words(text)]
    return [word for at, word in enumerate(words) if word != BLANK or words[at - 1 : at] != [BLANK]]


def _neighbours(words: list[str], at: int) -> set[tuple[str, str, bool]]:
    """A word, each word near it, and on which side. A blank counts only right beside it."""
    near = (other for other in (at - 2, at - 1, at + 1, at + 2) if 0 <= other < len(words))
    return {
        (words[at], words[other], other > at)
        for other in near
        if words[other] != BLANK or abs(other - at) == 1
    }


def _echo(words: list[str], heard: set[tuple[str, str, bool]]) -> _Echo:
    weights = {word: _WEIGHTS.get(word, UNUSUAL) for word in words if word != BLANK}
    echoes = {word for at, word in enumerate(words) if word != BLANK and _neighbours(words, at) & heard}
    return _Echo(sum(weights[word] for word in echoes), sum(weights.values()))


@lru_cache(maxsize=2048)
def _blanks(written: Written) -> tuple[frozenset[str], frozenset[str]]:
    """Its words for its Things, and those that it takes from its card."""
    said, names = set(_words(written.plan)), [name for thing in written.things for name in parts.stems(thing)]
    things = frozenset(word for word in said for name in names if parts.is_called(word, name))
    return things, _telling(written.card) & said


def _is_stock(texts: Sequence[str], new: Written) -> bool:
    """It is more than a few words, and has none of its card's."""
    text = " ".join(texts)
    return len(text.split()) > VERY_SHORT and _telling(text).isdisjoint(_telling(new.card))


def _has_a_sentence(text: str, blanks: frozenset[str], heard: set[tuple[str, str, bool]]) -> bool:
    echoes = (_echo(_boiled_down(each, blanks), heard) for each in re.split(r"[.!?\n]", text))
    return any(echo.weight >= (PLAIN if echo.is_over(MOSTLY) else UNMISTAKABLE) for echo in echoes)


def repeated(new: Written, texts: Sequence[str], old: Written) -> set[str]:
    """Those of the new plan's parts that the old plan had."""
    (new_things, new_card), (old_things, old_card) = _blanks(new), _blanks(old)
    shared = set(_words(new.plan)) & set(_words(old.plan))
    # A word that both have is an echo, unless it names a Thing in both: "I tape the banana" may come beside duct tape.
    blanks = (new_things | old_things | new_card | old_card) - shared | (new_things & old_things)
    before = _boiled_down(old.plan, blanks)
    heard = {pair for at in range(len(before)) for pair in _neighbours(before, at)}
    echoes = {text: _echo(_boiled_down(text, blanks), heard) for text in texts if text}
    whole = _Echo(sum(echo.weight for echo in echoes.values()), sum(echo.of for echo in echoes.values()))
    if whole.is_over(MOSTLY) and whole.weight >= PLAIN:
        return {text for text, echo in echoes.items() if echo.is_over(LARGELY) or not echo.of}
    alike = [text for text, echo in echoes.items() if echo.is_over(MOSTLY)]
    if len(alike) > 1:  # A sentence added to the last part does not hide it.
        alike = [text for text, echo in echoes.items() if text in alike or echo.weight >= STOCK]
    stands_whole = len(alike) in (1, len(echoes)) and all(echoes[text].is_over(1) for text in alike)
    if sum(echoes[text].weight for text in alike) >= (
        STOCK if stands_whole and _is_stock(alike, new) else PLAIN
    ):
        return set(alike)
    return {
        text for text, echo in echoes.items() if echo.weight >= PLAIN and _has_a_sentence(text, blanks, heard)
    }


def sources(new: Written, earlier: Sequence[Written]) -> list[int | None]:
    """For each Thing, the place of the first earlier plan that had its part."""
    own, loose = parts.parts_of(new.plan, new.things)
    texts = [text or loose for text in own]
    found: dict[str, int] = {}
    for place, old in enumerate(earlier):
        found = dict.fromkeys(repeated(new, texts, old), place) | found
    # A Thing that the plan only hints at stands or falls with the rest.
    rest = min(found.values()) if found and set(filter(None, texts)) <= set(found) else None
    return [found.get(text) if text else rest for text in texts]
