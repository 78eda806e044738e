"""What goes to a recogniser beside the sound, and what comes back."""

from dataclasses import dataclass
from typing import NamedTuple

RATE = 16000
CLEAR = 0.6  # The chance from which a candidate is given as the text.
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True, slots=True)
class Hint:
    phrases: tuple[str, ...] = ()  # What is likely to be said.
    names: tuple[str, ...] = ()
    dictation: bool = True  # Anything may be said, at length.
    number: bool = False  # One small number is the likeliest.
    example: str = ""  # A few likely messages, as sentences.


A_NUMBER = Hint(NUMBERS, dictation=False, number=True)


class Candidate(NamedTuple):
    text: str
    chance: float  # That this is what was said.


@dataclass(frozen=True, slots=True)
class Heard:
    text: str = ""  # Empty where it is in doubt.
    unknown_names: tuple[str, ...] = ()  # The engine could never hear these.
    candidates: tuple[Candidate, ...] = ()  # The likeliest first. Without any, `text` is taken as sure.

    @property
    def likeliest(self) -> str:
        return self.candidates[0].text if self.candidates else self.text

    @classmethod
    def among(cls, candidates: tuple[Candidate, ...], unknown_names: tuple[str, ...] = ()) -> "Heard":
        is_clear = candidates and candidates[0].chance >= CLEAR
        return cls(candidates[0].text if is_clear else "", unknown_names, candidates)
