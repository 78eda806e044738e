"""Released names of `whisper_ears` that the product no longer uses. They stay for programs that do."""

import re
from dataclasses import dataclass
from typing import Any

from voice.hints import NUMBERS

__all__ = ["CLEAR_THROW", "GUESSED_THROW", "LONGEST_NUMBER", "SURE", "Number", "candidate", "throw_in"]

SURE, CLEAR_THROW, GUESSED_THROW, LONGEST_NUMBER = -0.85, -0.35, -0.55, 0.55


@dataclass(frozen=True, slots=True)
class Number:
    value: int
    score: float  # The chance that it is the first word.
    share: float  # Its part of all ten digits' scores.

    def stands(self, least_score: float = 0.04, least_share: float = 0.55) -> bool:
        return self.score >= least_score and self.share >= least_share


class OldEars:
    def number(self: Any, signal: Any) -> Number:
        scores = self.digits(self.encode_call(signal))
        return Number(scores.index(max(scores)), max(scores), max(scores) / max(sum(scores), 1e-9))


def candidate(ears: OldEars, signal: Any, text: str, sure: float) -> Number | None:
    """The likeliest number, unless more than a word was said."""
    from voice.whisper_ears import loud_part, repeats_itself

    length = len(re.findall(r"[\w']+", text))
    is_phrase = length > 1 and sure > SURE - 0.35 * (length == 2) and not repeats_itself(text)
    return None if is_phrase or loud_part(signal)[0] > LONGEST_NUMBER else ears.number(signal)


def throw_in(text: str) -> list[int]:
    """The two numbers, where nothing else was said."""
    words = [word for word in re.findall("[a-z]+|[0-9]", text.lower()) if word != "and"]
    numbers = [int(w) if w.isdecimal() else NUMBERS.index(w) for w in words if w.isdecimal() or w in NUMBERS]
    return numbers if len(numbers) == len(words) == 2 else []
