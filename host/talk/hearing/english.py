"""The host's small knowledge of English: word lists, and slips of the thumb."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from host.talk import data

_WORDS = data.word_sets(__package__, "english.toml")
_SPELLINGS: dict[str, str] = data.read(__package__, "english.toml")["spellings"]

OTHER_NAMES = {
    word: names.split() for word, names in data.read(__package__, "english.toml")["other_names"].items()
}
NOISES = _WORDS["noises"]
FILLERS = _WORDS["fillers"]
SMALL_TALK = _WORDS["small_talk"] | NOISES | FILLERS
QUESTION_OPENERS = _WORDS["question_openers"]
NEGATIONS = _WORDS["negations"]
PRONOUNS = _WORDS["pronouns"]
COMMON = frozenset().union(*_WORDS.values())

_LAUGH = re.compile(r"a?(?:m[uw]a|bwa)?(?:h+[ae]+){2,}h*|l+o+l+(?:o+l+)*z?|lmf?a+o+")
_RUN = re.compile(r"([a-z])\1+")
_LONG_RUN = re.compile(r"([a-z])\1{2,}")


def squeezed(word: str) -> str:
    return _RUN.sub(r"\1", word)


@lru_cache(maxsize=4096)
def usual_form(word: str) -> str:
    """The word without its drawl ("pleeease") or its shorthand ("pls")."""
    if word not in COMMON:
        if len(word) < 40 and _LAUGH.fullmatch(word):
            return "haha"
        if _LONG_RUN.search(word):
            doubled, single = _LONG_RUN.sub(r"\1\1", word), _LONG_RUN.sub(r"\1", word)
            word = single if doubled not in COMMON and (single in COMMON or single in _SPELLINGS) else doubled
    return _SPELLINGS.get(word, word)


@lru_cache(maxsize=8192)
def mended(word: str, vocabulary: frozenset[str]) -> str:
    """The one word of the vocabulary that this is a slip for, or else the word itself."""
    if word in vocabulary or word in COMMON or not 3 <= len(word) <= 20 or not word.isalpha():
        return word
    near = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=2, limit=None)
    drawled = [match for match, _, _ in near if squeezed(match) == squeezed(word)]
    # In three letters, one wrong letter is another word more often than a slip.
    slips = [
        match
        for match, distance, _ in near
        if distance == 1 and (min(len(match), len(word)) > 3 or not set(word) - set(match))
    ]
    matches = drawled or slips
    if len({match.rstrip("s") for match in matches}) == 1:
        return min(matches, key=len)
    return word
