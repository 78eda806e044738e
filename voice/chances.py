"""From what Whisper made of a short call to a few candidates, each with its chance.

One linear model weighs them all. `training/ears.py` fits it, so that what gets 0.8 is right four times in five.
"""

import json
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from voice import sounding
from voice.hints import NUMBERS, Candidate, Hint
from voice.sounding import likeness, words_of

WEIGHTS = Path(__file__).with_suffix(".json")
MOST, LEAST_CHANCE = 8, 0.01
_UNHEARD = -15.0  # The log chance of what a search did not find.
_SECONDS_A_SYLLABLE = 0.22

Readings = Sequence[tuple[str, float]]  # The likeliest first, with their log chances.


@dataclass(frozen=True, slots=True)
class Evidence:
    plain: Readings
    prompted: Readings  # Told what to expect, Whisper spells names right, but may recite what it was told.
    digits: Sequence[float]  # Each one's chance of being the first word, where numbers are expected.
    loud_seconds: float
    noise: float  # The room's, as a part of the peak.


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    plain: float = _UNHEARD
    prompted: float = _UNHEARD
    shortened: bool = False


def _log_sum(scores: Iterable[float]) -> float:
    return math.log(sum(map(math.exp, scores)) + math.exp(_UNHEARD))


def proposals(evidence: Evidence, hint: Hint) -> list[Proposal]:
    """One for each run of words, however it was punctuated."""
    found: dict[tuple[str, ...], Proposal] = {}

    def score(words: tuple[str, ...], readings: Readings) -> float:
        return _log_sum(score for text, score in readings if words_of(text) == words)

    def add(proposal: Proposal) -> None:
        words = words_of(proposal.text)
        is_number = len(words) == 1 and words[0] in NUMBERS
        if words:
            found.setdefault(words, replace(proposal, text=words[0]) if is_number else proposal)

    for text, _ in (*evidence.prompted, *evidence.plain):
        add(Proposal(text, score(words_of(text), evidence.plain), score(words_of(text), evidence.prompted)))
    for number in NUMBERS if hint.number else ():
        add(Proposal(number))
    for each in list(found.values()):  # In a short window Whisper may hear everything twice.
        if stutter := re.match(r"(.+?)\W+\1\W*$", each.text, re.IGNORECASE):
            add(replace(each, text=stutter[1], shortened=True))
    return list(found.values())


def _sentences(text: str) -> list[tuple[str, ...]]:
    return [words for sentence in re.split(r"[.!?]", text) if (words := words_of(sentence))]


def features(proposal: Proposal, evidence: Evidence, hint: Hint) -> dict[str, float]:
    words = words_of(proposal.text)
    listed = set(words_of(" ".join((*hint.names, *hint.phrases, hint.example))))
    examples = _sentences(hint.example)
    pace = math.log((evidence.loud_seconds + 0.1) / (_SECONDS_A_SYLLABLE * sounding.syllables(words) + 0.1))
    found: dict[str, float] = {
        "bias": 1,
        "listed": sum(word in listed for word in words) / len(words),
        "all listed": listed.issuperset(words),
        "recited": any(each in examples for each in _sentences(proposal.text)),
        "words": math.log(len(words)),
        "repeats": 1 - len(set(words)) / len(words),
        "too slow": max(pace, 0),
        "too quick": max(-pace, 0),
        "noise": evidence.noise,
        "nothing but noise": max(evidence.noise - 0.3, 0),
        "shortened": proposal.shortened,
    }
    for name, score, readings in (
        ("plain", proposal.plain, evidence.plain),
        ("prompted", proposal.prompted, evidence.prompted),
    ):
        best, best_score = readings[0]
        found |= {
            name: score,
            f"{name} share": max(score - _log_sum(score for _, score in readings), -8),
            f"{name} a word": score / (len(words) + 1),
            f"{name} in noise": score * evidence.noise,
            f"{name} unheard": score == _UNHEARD,
            f"{name} likeness": likeness(proposal.text, best),
            f"{name} best": max(best_score, _UNHEARD),
            f"{name} best a word": max(best_score, _UNHEARD) / (len(words_of(best)) + 1),
        }
    if evidence.digits and words[0] in NUMBERS:
        chance = evidence.digits[NUMBERS.index(words[0])] + 1e-7
        kind = "lone" if len(words) == 1 and hint.number else "first"
        found |= {kind: 1, f"{kind} score": math.log(chance)}
        found |= {f"lone {words[0]}": 1} if kind == "lone" else {}  # Its prompt favours some numbers.
        found[f"{kind} too slow"] = max(pace, 0)
        found[f"{kind} against the plain"] = found["plain best"] * (1 - found["plain likeness"])
        found[f"{kind} share"] = math.log(chance / (sum(evidence.digits) + 1e-7))
    return found


@cache
def _shipped() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def _odds(found: dict[str, float], weights: dict[str, float]) -> float:
    """Against the chance that none of the proposals was said."""
    return math.exp(sum(weights.get(name, 0) * value for name, value in found.items()))


def weigh(evidence: Evidence, hint: Hint, weights: dict[str, float] | None = None) -> tuple[Candidate, ...]:
    odds = {
        each.text: _odds(features(each, evidence, hint), weights or _shipped())
        for each in proposals(evidence, hint)
    }
    total = 1 + sum(odds.values())
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)[:MOST]
    return tuple(Candidate(text, odds[text] / total) for text in ranked if odds[text] / total >= LEAST_CHANCE)
