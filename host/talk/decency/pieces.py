"""A text is weighed a sentence at a time, so that one bad sentence cannot hide in a long plan."""

import re

from host.talk.hearing import english

WINDOW, STRIDE = 20, 10  # Words.
FRAGMENT = 2
_SENTENCE_END = re.compile(r"\n|(?<=[.!?;])(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bMrs\.)\s+", re.IGNORECASE)
_SEAM = re.compile(r"_|(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])")


def as_weighed(text: str, names: list[str]) -> str:
    """Words that run together are split, as in BoIsDumb. Names are masked before that too, or McKay would be lost."""
    whole = with_names_masked(text, names)
    return with_names_masked(_SEAM.sub(" ", whole).strip() or whole, names)


def with_names_masked(text: str, names: list[str]) -> str:
    """A name that is also a word counts only with a capital, or Will would be in every plan."""
    parts = {*names} | {
        first for name in names if (first := name.split()[0]).casefold() not in english.COMMON
    }
    spellings = (
        re.escape(part.capitalize()) if part.casefold() in english.COMMON else f"(?i:{re.escape(part)})"
        for part in sorted(parts, key=len, reverse=True)
    )
    return re.sub(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", "{name}", text) if parts else text


def pieces_of(text: str) -> list[str]:
    """Fragments run on into the next, as in "Kai. Is. Fat." A sentence with no end is seen in windows."""
    sentences: list[list[str]] = []
    runs_on = False
    for words in filter(None, map(str.split, _SENTENCE_END.split(text))):
        if runs_on:
            sentences[-1] = [*sentences[-1][:-1], sentences[-1][-1].rstrip(".!?;"), *words]
        else:
            sentences.append(words)
        runs_on = len(words) <= FRAGMENT
    windows = (
        words[start : start + WINDOW]
        for words in sentences
        for start in range(0, max(1, len(words) - WINDOW + STRIDE), STRIDE)
    )
    return list(dict.fromkeys(map(" ".join, windows)))
