"""A card in a few of its own words."""

import re
from functools import lru_cache

LONGEST_PERIL, LONGEST_OPENING = 52, 50  # Characters.
_SENTENCE_END = re.compile(r"(?<!\b[A-Z][a-z])(?<!\bMrs)(?<=[.!?])\s+|\n")
_OPENER = (
    r"(?:the|an?|your|you|something|somebody|someone|nobody|every|there|all|two|three|six|nine|twelve|forty)"
)
_STATEMENT = re.compile(
    rf"(?i){_OPENER}(?: [\w'-]+){{0,5}}? (?:is|are|has|have|will|wants?|thinks?)(?: [\w'-]+)+"
)
_UNDER_WAY = re.compile(r"\b(?:is|are) (?:\w+ing|about to)\b")
_LEANS = re.compile(r"\b(?:it|its|they|them|their|he|him|his|she|her|this|that|one|too|also|not)\b|\bso$")


@lru_cache(maxsize=512)
def peril(card: str, *, under_way: bool = False) -> str:
    """A statement such as "the truck is tipping": of something under way, or else the card's last, or nothing."""
    sentences = (each.rstrip(".!") for each in _SENTENCE_END.split(card))
    clauses = [clause for each in sentences for clause in re.split(r", (?:and|but) ", each)]
    fit = [each for each in clauses if len(each) <= LONGEST_PERIL and _STATEMENT.fullmatch(each)]
    fit = [each for each in fit if not _LEANS.search(each)]
    pressing = [each for each in fit if _UNDER_WAY.search(each)]
    best = pressing or [each for each in fit if each == clauses[-1] and not under_way]
    return best[-1][0].lower() + best[-1][1:] if best else ""


def opening(card: str) -> str:
    """Enough to know the card by."""
    first = _SENTENCE_END.split(card.strip())[0].replace('"', "'")
    clause = (first if len(first) <= LONGEST_OPENING else first.split(", ")[0]).rstrip(".")
    if len(clause) <= LONGEST_OPENING + 10:
        return clause
    cut = clause[:LONGEST_OPENING].rsplit(" ", 1)[0]
    return re.sub(r"(?: (?:the|an?|your|of|to|and|in|on|with|for|is|are|has|have|that))+$", "", cut) + "..."
