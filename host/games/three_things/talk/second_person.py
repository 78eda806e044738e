"""Saying a clause back to its writer, only where that cannot go wrong."""

import re

from host.games.three_things.rules.parts import PARTICLES, WORD, bare
from host.talk import data

WORDS = data.word_sets(__package__, "quoting.toml")
VERBS = WORDS["verbs"]
_TURNED = {"i": "you", "me": "you", "my": "your", "myself": "yourself", "im": "you're", "ive": "you've"}
_MENDED: dict[str, str] = data.read(__package__, "quoting.toml")["apostrophes"] | _TURNED
_UNSAFE = frozenset(
    "you your youre yours yourself u ur we us our mine am was wasnt id ill how what why".split()
)
_AFTER_A_VERB = (
    WORDS["determiners"] | WORDS["objects"] | PARTICLES - {"not", "no", "to", "for", "with"} | {"between"}
)


def opens_with_a_verb(said: list[str]) -> bool:
    """As "paint the door" does, and "paint dries" does not."""
    if len(said) < 2 or said[0] not in VERBS:
        return False
    return said[1] in _AFTER_A_VERB or (said[0] in WORDS["sure_verbs"] and said[1] not in ("of", "is"))


def _reports_speech(said: list[str]) -> bool:
    after = next((said[at:] for at, word in enumerate(said) if word in WORDS["speech"]), [])
    return not _TURNED.keys().isdisjoint(after)


def _as_one_sentence(clause: str) -> str:
    """ "Duck, run" becomes "duck and run". A comma before anything but another deed leaves nothing."""
    first, *others = clause.split(", ")
    if not all(re.sub(r"^(and |then )+", "", each).split()[0] in VERBS for each in others):
        return ""
    if not others or re.search(r"\b(and|then)\b", others[-1]):
        return clause
    return f"{', '.join([first, *others[:-1]])} and {others[-1]}"


def turned(clause: str) -> str:
    """ "I tape it to my hat" and "tape it to my hat" become "you tape it to your hat". Others give nothing."""
    subject = re.match(r"(?i)i(?:['’]?ll| will| would|['’]d)? (?:just |simply )?", clause)
    rest = clause[subject.end() :] if subject else clause
    said = [bare(word) for word in WORD.findall(rest)]
    if (
        len(said) < 2
        or not _UNSAFE.isdisjoint(said)
        or _reports_speech(said)
        or not rest.split()[0].isalpha()
    ):
        return ""
    if not (
        said[0] in VERBS if subject else opens_with_a_verb(said) and said[0] not in ("have", "do", "let")
    ):
        return ""
    if not (rest := _as_one_sentence(rest)):
        return ""
    words = WORD.sub(lambda word: _MENDED.get(bare(word[0]), word[0]), rest)
    words = re.sub(r"\bits(?= (?:an?|the|not|just|all|too|your)\b)", "it's", words)
    return f"you {words[0].lower()}{words[1:]}"
