"""Cutting a long line into pieces that are quick to make, where a listener would expect a pause."""

import re

_PAUSES = (r"(?<=[.!?…])[\"”’)]?\s+", r"(?<=[,;:])\s+", r"\s+")
_END = re.compile(r"(?<=[.!?:])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|Jr|vs)\.)(?<!\bMrs\.)\s+")
_A_DIGIT = 8  # It takes as long to say as this many letters.


def length(text: str) -> int:
    return len(text) + (_A_DIGIT - 1) * sum(map(str.isdecimal, text))


def each_of(text: str) -> list[str]:
    """Its sentences. What leads up to a colon counts as one."""
    return _END.split(text.strip())


def pieces(text: str, longest: int, pauses: tuple[str, ...] = _PAUSES) -> list[str]:
    """As many whole sentences as fit; of a longer one its clauses, and then its words."""
    if length(text) <= longest:
        return [text]
    if not pauses:
        step = longest if length(text) == len(text) else longest // _A_DIGIT
        return [text[start : start + step] for start in range(0, len(text), step)]
    ends = [found.end() for found in re.finditer(pauses[0], text)]
    found: list[str] = []
    room = 0
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if (size := length(part := text[start:end])) <= room:
            found[-1], room = found[-1] + part, room - size
        elif part:
            found += pieces(part, longest, pauses[1:])
            room = longest - length(found[-1])
    return found
