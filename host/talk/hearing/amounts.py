"""An option's amount, such as "1,000" or "a minute and a half". It is read whole, or not at all."""

import re
from fractions import Fraction

from host.talk.hearing.message import Message
from host.talk.hearing.numbers import value_of

_LONGEST_SENTENCE, _LONGEST_LENGTH = 30, 6  # Words.
_PIECE = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d*[.:]\d+|\d+|[^\W\d]+|(?<![a-z])-|-(?![a-z])|[^\s-]")
_NUMBER = r"\d{0,9}\.?\d{1,9}"
_HALF = "(?: and 1 half)"
_SECONDS, _MINUTES = "(?:s|secs?|seconds?)", "(?:m|mins?|minutes?)"
_DURATION = re.compile(
    rf"(?:(?P<minutes>{_NUMBER})(?P<half>{_HALF})? {_MINUTES}(?P<half_after>{_HALF})?(?:(?: and| ,)? (?=\d)|$))?"
    rf"(?:(?P<seconds>{_NUMBER})(?: {_SECONDS})?)?"
)
_HOURS = re.compile(
    rf"(?P<hours>{_NUMBER})(?P<half>{_HALF})? (?:h|hrs?|hours?)(?P<half_after>{_HALF})?"
    rf"(?:(?: and)? (?P<minutes>{_NUMBER})(?: {_MINUTES})?)?"
)
_COUNT = re.compile(rf"({_NUMBER})(?: (?:rounds?|laps?|sips?|drinks?)(?: (?:1|per) hour| each)?)?")
_LEAD_IN = re.compile(r"(?:(?:to|at|is|of|time|timer|limit|length)\b|[\s:=,]|- )*")


def _joined(before: int, value: int) -> int | None:
    """What two number words make together, as "forty five" does and "one twenty" does not."""
    if value in (100, 1000) and 0 < before < 100:
        return before * value
    place = next((place for place in (1000, 100, 10) if before % place == 0 and before >= 20), 0)
    return before + value if 0 < value < place else None


def _in_digits(text: str) -> str:
    """And without what leads up to the amount."""
    text = _LEAD_IN.sub("", text.lower(), count=1)
    pieces: list[str] = []
    spelt: int | None = None  # The last piece, where it was a number in words.
    for piece in _PIECE.findall(re.sub(r"\b(hundred|thousand) and\b", r"\1", text)):
        value = 1 if piece in ("a", "an") else value_of(piece) if piece.isalpha() else None
        if spelt and value and (together := _joined(spelt, value)):
            value, pieces = together, pieces[:-1]
        spelt = value
        pieces.append(str(value) if value is not None else piece.replace(",", "") or piece)
    return re.sub(r"^(?:1 )?half(?: 1)?\b", "0.5", " ".join(pieces))


def _whole(number: Fraction) -> int | None:
    return int(number) if number.denominator == 1 else None


def _added_up(found: re.Match[str], large: str, small: str) -> int | None:
    """In the small unit, of which sixty make the large one."""
    half = 30 if found["half"] or found["half_after"] else 0
    return _whole(60 * Fraction(found[large] or 0) + half + Fraction(found[small] or 0))


def count_in(text: str) -> int | None:
    text = _in_digits(text)
    found = _COUNT.fullmatch("0" if text in ("off", "none") else text)
    return _whole(Fraction(found[1])) if found else None


def seconds_in(text: str) -> int | None:
    text = _in_digits(text)
    text = re.sub(rf"^({_MINUTES}) (?:to )?({_NUMBER})$", r"\2 \1", text)
    text = re.sub(rf"^(\d+):([0-5]\d)(?: {_MINUTES})?$", r"\1 m \2", text)
    if not (text and (found := _DURATION.fullmatch(text))):
        return None
    return _added_up(found, "minutes", "seconds")


def minutes_in(text: str, *, bare: bool = True) -> int | None:
    """`bare` allows a number with no unit."""
    text = re.sub(r"^(?:1 )?quarter(?: of)?(?: 1)?\b", "0.25", _in_digits(text))
    if found := _HOURS.fullmatch(text):
        return _added_up(found, "hours", "minutes")
    if found := re.fullmatch(rf"({_NUMBER})(?: more)? {_MINUTES}", text):
        return _whole(Fraction(found[1]))
    return count_in(text) if bare else None


def minutes_amid(message: Message) -> int | None:
    """The first length of time in a sentence, taken at its longest."""
    words = message.words[:_LONGEST_SENTENCE]
    runs = (
        words[start:end] for start in range(len(words)) for end in range(start + _LONGEST_LENGTH, start, -1)
    )
    return next(filter(None, (minutes_in(message.span(run), bare=False) for run in runs)), None)
