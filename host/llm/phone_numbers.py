"""Phone numbers never reach the model. It errs on the side of taking a large number for one."""

import re
import unicodedata

FEWEST_DIGITS = 6
STAND_IN = "(a number)"
_ONES = "zero|oh|o|nought|one|two|three|four|five|six|seven|eight|nine|double|triple"
_TENS = "ten|eleven|twelve|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)(?:teen|ty)|hundred"
# As they are typed, or as a voice note is written out.
_PART = rf"(?:\d|(?<![a-z])(?:({_TENS})|{_ONES})(?![a-z]))"
_GAP = r"[\W_]{0,5}(?:(?:dash|dot)\W)?"
_PARTS = re.compile(_PART, re.IGNORECASE)
_RUN = re.compile(rf"[+(]{{0,2}}{_PART}(?:{_GAP}{_PART})+", re.IGNORECASE)


def without_numbers(text: str) -> str:
    def masked(run: re.Match[str]) -> str:
        digits = sum(2 if part[1] else 1 for part in _PARTS.finditer(run[0]))
        return STAND_IN if digits >= FEWEST_DIGITS else run[0]

    return _RUN.sub(masked, unicodedata.normalize("NFKC", text))


def scrubbed(data: object) -> object:
    """Every text in it, however deep."""
    if isinstance(data, dict):
        return {key: scrubbed(each) for key, each in data.items()}
    if isinstance(data, list | tuple):
        return [scrubbed(each) for each in data]
    return without_numbers(data) if isinstance(data, str) else data
