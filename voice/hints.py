"""What goes to a recogniser beside the sound, and what comes back."""

from dataclasses import dataclass

RATE = 16000
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True, slots=True)
class Hint:
    phrases: tuple[str, ...] = ()  # What is likely to be said.
    names: tuple[str, ...] = ()
    dictation: bool = True  # Anything may be said, at length.
    number: bool = False  # One small number is the likeliest.
    example: str = ""  # A few likely messages, as sentences.


A_NUMBER = Hint(NUMBERS, dictation=False, number=True)


@dataclass(frozen=True, slots=True)
class Heard:
    text: str = ""
    unknown_names: tuple[str, ...] = ()  # The engine could never hear these.
