"""Tells the titles and headings of a list from its cards and Things."""

import re
from collections.abc import Sequence

from scenarios.entries import Kind, kind_named
from scenarios.kinds import (
    ends_sentence,
    is_label,
    is_sentence,
    kind_called,
    kind_held,
    kind_meant,
    kind_mentioned,
    reads_as_card,
)
from scenarios.lines import Line

_PLURAL = re.compile(r"s\b|\(s\)|stuff|gear", re.IGNORECASE)
_ABOUT_A_LIST = re.compile(
    r"(?i:\bscenarios\b)|^\W*(?:Things|THINGS|Items|Objects|Props) (?:for\b|to\b|[-–—(])"
)
_ABOUT_A_DECK = re.compile(
    r"\b(?:deck|cards|scenarios|edition|(?:3|three) things|game night)\b", re.IGNORECASE
)


def is_heading(lines: Sequence[Line], index: int, under: Kind | None) -> bool:
    """`under` is the kind that the last heading named."""
    line = lines[index]
    if line.is_heading:
        return True
    if line.table or len(line.text) > 80 or line.text.endswith((".", "?")):
        return False
    below = lines[index + 1 : index + 4]
    if kind_called(line.text):
        return _is_name_of_list(line, below)
    if not below or line.is_cell:
        return False
    if line.is_item:
        return _is_item_a_heading(line, below[0])
    if below[0].is_item or (line.is_bold and not below[0].is_bold):
        return line.text.endswith(":") or not reads_as_card(line.text)
    above = lines[index - 1] if index else None
    if mentioned := kind_mentioned(line.text):
        if _is_in_own_words(line, above, below, mentioned, under):
            return True
    return _stands_out(line, above, below)


def _is_item_a_heading(item: Line, following: Line) -> bool:
    """It is one in bold above its card, or above a list of its own."""
    if item.is_bold and not following.is_item and not following.after_gap:
        return reads_as_card(following.text) and not reads_as_card(item.text)
    is_parent = following.is_indented and not item.is_indented
    return is_parent and (item.is_bold or item.text.endswith(":") or bool(kind_meant(item.text)))


def _is_name_of_list(line: Line, below: Sequence[Line]) -> bool:
    """ "Things" is one anywhere, "Scenario 1" above its card, and "The Thing" never."""
    if line.text[-1].isdigit() and not _PLURAL.search(line.text):
        return bool(below) and reads_as_card(below[0].text)
    if line.text.endswith(":") or _PLURAL.search(line.text):
        return True
    return not line.is_item and (line.is_bold or bool(kind_named(line.text)))


def _is_in_own_words(
    line: Line, above: Line | None, below: Sequence[Line], kind: Kind, under: Kind | None
) -> bool:
    """ "Cards for kids" above sentences is a heading, and "playing cards" above "fez" is not."""
    text = line.text
    is_bare = bool(kind_meant(text))
    if not (_PLURAL.search(text) or (is_bare and (not above or (under != kind and text[0].isupper())))):
        return False
    if text.endswith(":") or reads_as_card(text):
        return text.endswith(":")
    if above is not None:
        return _opens_later_list(line, above, below, kind, under)
    return (is_bare or _fits(below[0].text, kind)) if under is None else (is_bare and text[0].isupper())


def _opens_later_list(line: Line, above: Line, below: Sequence[Line], kind: Kind, under: Kind | None) -> bool:
    """Below other lines, one that mentions a kind may as well be one more of them."""
    text = line.text
    is_bare, fits = bool(kind_meant(text)), _fits(below[0].text, kind)
    is_sure = _ABOUT_A_LIST.search(text) or (is_bare and " " in text and text[0].isupper())
    if is_sure and (fits or kind == "scenario"):
        return True
    is_set_off = _opens_block(line, above, below) or _is_capital_over_lower(line, below)
    if under != kind and fits:
        return is_bare or is_set_off or under == "thing" or reads_as_card(above.text)
    if is_bare:
        return is_set_off or (fits and kind == "scenario" and text[0].isupper())
    return fits and is_set_off and text.endswith(" things")


def _fits(text: str, kind: Kind) -> bool:
    """A long Thing can read as a card, but it has no capital or full stop."""
    return kind_held([text]) == kind and (kind == "thing" or not text[0].islower() or ends_sentence(text))


def _stands_out(line: Line, above: Line | None, below: Sequence[Line]) -> bool:
    """A short line with no telling word is a heading if it is set off from what follows."""
    text, following = line.text, below[0].text
    if above and _parts_cards_from_things(line, above, below):
        return True
    if not (above is None or line.after_gap or text.endswith(":") or text.isupper()):
        return False
    if above is None and _ABOUT_A_DECK.search(text) and not reads_as_card(text) and reads_as_card(following):
        return True
    if ends_sentence(text) or reads_as_card(text):
        return False
    is_beside_a_name = kind_called(following) or (above and kind_called(above.text))
    return not is_beside_a_name and _is_laid_out_as_heading(line, above, below)


def _parts_cards_from_things(line: Line, above: Line, below: Sequence[Line]) -> bool:
    leads_things = len(below) > 1 and all(
        each.text[:1].islower() and is_label(each.text) for each in below[:2]
    )
    return leads_things and line.text[0].isupper() and is_label(line.text) and is_sentence(above.text)


def _is_laid_out_as_heading(line: Line, above: Line | None, below: Sequence[Line]) -> bool:
    """By a colon, by capitals, or by the gaps around it."""
    text, following = line.text, below[0].text
    is_first = above is None
    over_cards = all(reads_as_card(each.text) for each in below[:2])
    turns = above is not None and reads_as_card(above.text) != reads_as_card(following)
    if text.endswith(":"):
        return not following.endswith(":") and (is_first or line.after_gap or turns or len(text.split()) < 3)
    if text.isupper() and not following.isupper() and len(text) > 4:
        return over_cards or turns
    if is_first:
        return over_cards and below[0].after_gap and len(below) > 1 and not below[1].after_gap
    return _opens_block(line, above, below) and (
        over_cards or (turns and _is_capital_over_lower(line, below))
    )


def _opens_block(line: Line, above: Line | None, below: Sequence[Line]) -> bool:
    return above is None or (line.after_gap and not below[0].after_gap)


def _is_capital_over_lower(line: Line, below: Sequence[Line]) -> bool:
    return line.text[0].isupper() and below[0].text[:1].islower()
