"""How alike words sound, going by their spelling."""

import re
from collections.abc import Iterable
from functools import lru_cache

import jellyfish
from anyascii import anyascii
from rapidfuzz.distance import Indel

from voice.hints import NUMBERS

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d")
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^ps", "s"),
        (r"^kn", "n"),
        (r"igh", "i"),
        (r"eaux?|ow$|oh$", "o"),
        (r"ph", "f"),
        (r"c(?=[eiy])", "s"),
        (r"ck|ch(?=[lr])|c(?!h)|q", "k"),
        (r"(?<=[aeiouj])h(?![aeiou])", ""),
        (r"ey$|ie$|ee$|ye$|ai$|y", "i"),
        (r"x", "ks"),
        (r"z$", "s"),
        (r"(.)\1+", r"\1"),
    )
]


@lru_cache(maxsize=8192)
def sound(word: str) -> str:
    """A spelling by ear that keeps the vowels, which are all that tells short names apart."""
    for pattern, replacement in _SOUNDS:
        word = pattern.sub(replacement, word)
    return word


def words_of(text: str) -> tuple[str, ...]:
    """With no case, accents or punctuation, and digits as words."""
    return tuple(
        NUMBERS[int(word)] if word.isdecimal() else anyascii(word).lower() for word in _WORD.findall(text)
    )


def syllables(words: Iterable[str]) -> int:
    return sum(len(re.findall(r"[aeiouy]+", re.sub(r"e[sd]?$", "", word))) or 1 for word in words)


@lru_cache(maxsize=8192)
def _forms(text: str) -> tuple[str, str]:
    words = words_of(text)
    return "".join(map(sound, words)), "".join(map(jellyfish.metaphone, words))


def likeness(first: str, second: str) -> float:
    """From 0 to 1, by all their sounds and by their consonants alone."""
    return sum(map(Indel.normalized_similarity, _forms(first), _forms(second))) / 2
