"""The stems by which words are matched against a standing rule."""

from collections.abc import Iterable

from host.talk.hearing import english


def stem(word: str) -> str:
    """The same for "use", "used" and "using". A vowel is always left, so "sing" has no ending."""
    for ending in ("ing", "ed", "s", "e"):
        rest = word.removesuffix(ending)
        word = rest if set(rest) & set("aeiouy") else word
    return english.squeezed(word)


def stems(words: Iterable[str]) -> set[str]:
    """Of the words that say something."""
    return {stem(word) for word in words if word not in english.SMALL_TALK and len(word) > 2}
