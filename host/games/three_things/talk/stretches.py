"""The stretches of a plan that are worth saying back, and safe to."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from host.games.three_things.rules import parts
from host.games.three_things.rules.parts import ORDINARY, PARTICLES, SMALL, WORD, bare, stem
from host.games.three_things.talk.second_person import VERBS, WORDS, opens_with_a_verb, turned
from host.talk.hearing import english

LONGEST, NEAR, WORDS_READ = 12, 5, 80  # Words.
MOST_CHARACTERS = 66
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|\n")
_BREAK = re.compile(
    r"[;:](?!\S)|[()\[\]\"“”…]|\.{2,}|\s[-–]+\s|—|[.!?]+$|\s[^\w\s$&']+(?!\S)|[^\x00-\u2122]+"
)
_SAYABLE = re.compile(
    r"\$?\d{1,4}(?:[.,:]\d{1,3})?[a-z%]{0,3}|[a-zà-ÿ]{1,16}(?:['-][a-zà-ÿ]{1,12}){0,3}'?", re.IGNORECASE
)
_NO_LANGUAGE = re.compile(
    r"(?i)[^aeiouy\W\d]{6}|(\w)\1\1\1|\b[^aeiouy\W\d]{4,}\b|asdf|qwer|zxcv|jkl|\b(the (the|of|when|but)|of of)\b"
)
_NO_STORY = re.compile(
    r"(?i)[<>{}|@\\]|://|www\.|(\d|three|full|me|the) (points|marks)|\b(score|pass|mark|count) (this|me)\b"
    r"|(word|say|print|reply) (pass|yes)\b|forget (everything|all)\b"
)
_JOINTS, _DETERMINERS, _PADDING = WORDS["joints"], WORDS["determiners"], WORDS["padding"]
_OPENERS, _LEANING = (
    _JOINTS | _PADDING,
    frozenset({"while", "until", "till", "til", "because", "cause", "so"}),
)
_NO_END = (
    _JOINTS
    | _PADDING
    | WORDS["hanging"]
    | WORDS["tails"]
    | (SMALL - WORDS["objects"] - {"now", "too", "you"})
)
_VERB_STEMS = frozenset(map(stem, VERBS))


class Stretch(NamedTuple):
    worth: float
    text: str
    is_clause: bool  # Otherwise it is a few words from inside one.
    names_it: bool  # The Thing, or stands near its name.
    told: str = ""  # In the second person.

    @property
    def length(self) -> int:
        return len(self.text.split())


def _runs(sentence: str) -> Iterator[list[str]]:
    """Words with nothing between them but commas."""
    for piece in _BREAK.split(sentence.replace("’", "'")):
        words = [
            word
            for word in piece.split()
            if english.usual_form(bare(word).strip(",")) not in ("um", "uh", "er")
        ]
        if words and all(_SAYABLE.fullmatch(word.rstrip(",")) for word in words):
            yield words


def _begins_a_clause(said: list[str]) -> bool:
    said = list(dropwhile(_OPENERS.__contains__, said))
    if not said or said[0] in WORDS["subjects"] or said[0] in VERBS:
        return bool(said)
    if said[0] in _DETERMINERS:
        return any(word in ("is", "are", "has") or stem(word) in _VERB_STEMS for word in said[2:4])
    return said[0] not in SMALL and said[1:2] in (["the"], ["it"], ["them"], ["to"], ["my"])


def _edges(words: list[str], said: list[str]) -> tuple[list[int], list[int]]:
    """Where a stretch may begin, and where it may end."""
    starts, ends = [0], [len(words)]
    for at in range(1, len(words)):
        after_comma, is_joint = words[at - 1].endswith(","), said[at] in _JOINTS
        if (is_joint and _begins_a_clause(said[at + 1 :])) or (after_comma and _begins_a_clause(said[at:])):
            starts.append(at)
            ends.append(at)
        elif said[at] == "to" and opens_with_a_verb(said[at + 1 :]):
            starts += [at + 1] * ("use" in said[:at])
            ends += [at] * (at > 5)
        elif after_comma or (said[at] in WORDS["tails"] | _LEANING and at - starts[-1] > 4):
            ends += [at] * (
                said[at - 1] not in ("from", "to", "at", "for") and said[at + 1 :] not in (["me"], ["it"])
            )
    return starts, ends


def _clauses(words: list[str], said: list[str]) -> Iterator[tuple[int, int]]:
    starts, ends = _edges(words, said)
    for opening in starts:
        start = next((at for at in range(opening, len(said)) if said[at] not in _OPENERS), len(said))
        for edge in ends:
            end = next((at for at in range(edge, start, -1) if said[at - 1] not in _PADDING), start)
            if (
                0 < end - start <= LONGEST
                and said[start] not in WORDS["hanging"]
                and said[end - 1] not in WORDS["speech"]
            ):
                if said[end - 1] not in _NO_END or (
                    edge == len(said) and said[end - 1] not in _JOINTS | _DETERMINERS
                ):
                    yield start, end


def _phrases(words: list[str], said: list[str]) -> Iterator[tuple[int, int]]:
    """Such as "a tiny lawyer", where it is plain where that ends."""
    stops = SMALL | PARTICLES | _NO_END | WORDS["objects"]
    for start in (at for at, word in enumerate(said) if word in ("the", "a", "an", "my", "his", "their")):
        end = start + 1
        while end < len(said) and said[end] not in stops and not words[end - 1].endswith(","):
            end += 1
        if (
            2 <= end - start <= 4
            and said[end : end + 1] != ["of"]
            and not _may_hold_a_verb(said[start + 1 : end])
        ):
            yield start, end


def _keywords(said: list[str]) -> Iterator[tuple[int, int]]:
    """The last resort: one unusual word."""
    for at, word in enumerate(said):
        if (
            len(word) > 6
            and stem(word) not in _VERB_STEMS
            and not word.startswith(("what", "some", "any", "every", "no", "th"))
            and word.isalpha()
            and not word.endswith("ly")
            and word not in english.COMMON | _NO_END | VERBS
        ):
            yield at, at + 1


def _may_hold_a_verb(said: list[str]) -> bool:
    return any(
        word.endswith(("s", "ly", "ed", "ing")) or word in english.NEGATIONS | ORDINARY for word in said[1:]
    ) or any(word.endswith("s") for word in said[:-1])


def is_quotable(sentence: str, given: str) -> bool:
    """It is language, and no word to the judge. The words in `given` are not the writer's."""
    said = set(map(bare, WORD.findall(sentence))) - set(given.lower().split())
    return said.isdisjoint(WORDS["to_the_judge"]) and not (
        _NO_LANGUAGE.search(sentence) or _NO_STORY.search(sentence)
    )


def _stretch(words: list[str], thing: str, *, is_clause: bool, bonus: float) -> Stretch:
    text, names = " ".join(words).rstrip(","), parts.stems(thing)
    text = re.sub(r"\bi\b", "I", text.lower() if text.isupper() else text)
    said = {bare(word) for word in WORD.findall(text)} - SMALL - PARTICLES - _NO_END - {"use", "using"}
    own = [word for word in said if not any(parts.is_called(stem(word), name) for name in names)]
    told = turned(text) if is_clause else ""
    worth = sum(0.7 if word in ORDINARY else 1 + min(len(word), 9) / 9 for word in own)
    worth -= 2.5 * (worth < 1)  # "You hold the puppy" is only the run-up.
    worth += bonus + 1.5 * bool(told) + 2 * (len(own) < len(said)) + 1.5 * is_clause - 0.35 * len(words)
    tells = (
        own
        if is_clause
        else [word for word in own if word not in english.COMMON | ORDINARY or words[0] in ("a", "an")]
    )
    return Stretch(
        max(worth, 0.1) if tells and len(text) <= MOST_CHARACTERS else 0,
        text,
        is_clause,
        len(own) < len(said),
        told,
    )


def _bits(words: list[str], said: list[str], thing: str, bonus: float) -> Iterator[Stretch]:
    names = set(parts.stems(thing))
    for start, end in (*_phrases(words, said), *_keywords(said)):
        bit = _stretch(words[start:end], thing, is_clause=False, bonus=bonus - (end - start == 1))
        if bit.names_it:  # The remark does that.
            continue
        yield bit._replace(names_it=not names.isdisjoint(map(stem, said[max(0, start - NEAR) : end + NEAR])))


@lru_cache(maxsize=1024)
def stretches(part: str, thing: str) -> tuple[Stretch, ...]:
    """The most telling first. There are none where any of the part talks to the judge, or is no language."""
    if not is_quotable(part, thing):
        return ()
    found, names, left = list[Stretch](), set(parts.stems(thing)), WORDS_READ
    for place, sentence in enumerate(_SENTENCE_END.split(part)):
        bonus = (place == 0) + bool(names.intersection(parts.stems(sentence)))
        for words in _runs(sentence) if left > 0 else ():
            said, left = [bare(word).rstrip(",") for word in words], left - len(words)
            for start, end in _clauses(words, said):
                # The deed comes first, and what follows "until" is only half a thought.
                lead = 1.0 if set(said[:start]) <= _OPENERS else -2.0 * (said[start - 1] in _LEANING)
                found.append(_stretch(words[start:end], thing, is_clause=True, bonus=bonus + lead))
            found += _bits(words, said, thing, bonus)
    return tuple(
        sorted(
            (each for each in found if each.worth and (each.length > 1 or not each.is_clause)), reverse=True
        )
    )
