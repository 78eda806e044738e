"""Reads somebody's deck file. The format is told by content, and what is unclear is refused."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from scenarios.decoding import decode
from scenarios.entries import MAX_ROWS, DeckError, Entry, Kind, excerpt, tidy, too_many_rows
from scenarios.json_deck import is_json, read_json
from scenarios.text_deck import read_text
from scenarios.workbook import UNCALCULATED, read_workbook

__all__ = ["MAX_BYTES", "MAX_ROWS", "DeckContents", "DeckError", "read_deck"]

MAX_BYTES = 5 * 1024 * 1024
_MAX_LENGTH: dict[Kind, int] = {"scenario": 500, "thing": 60}

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old Office file (.xls, .doc), or one with a password",
    rb"\s*%PDF-": "a PDF",
    rb"\{\\rtf": "rich text (RTF)",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
}
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|!--|html|head|meta|body|table)", re.IGNORECASE)
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # Comes along when a deck is copied from a chat.
_DAMAGED = re.compile(r"[\ud800-\udfff\ufffd]")
_FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")


@dataclass(frozen=True)
class DeckContents:
    scenarios: list[str]
    things: list[str]


def read_deck(data: bytes, reserved: Callable[[str], bool] = lambda text: False) -> DeckContents:
    """What the file holds, in order and once each. `reserved` tells which Things are words of the game."""
    if len(data) > MAX_BYTES:
        raise DeckError(f"This file is past the limit of {MAX_BYTES >> 20} MB. Split it into smaller decks.")
    found: dict[Kind, dict[str, str]] = {"scenario": {}, "thing": {}}
    for kind, written, place in _entries(data):
        text = tidy(written)
        key = text.casefold().replace(" ", "")
        if text and key not in found[kind]:
            _check(Entry(kind, text, place), reserved)
            found[kind][key] = text
            if len(found[kind]) > MAX_ROWS:
                raise too_many_rows(place)
    if not any(found.values()):
        raise DeckError("This deck is empty. Add at least one scenario or Thing.")
    return DeckContents(list(found["scenario"].values()), list(found["thing"].values()))


def _entries(data: bytes) -> Iterator[Entry]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    for signature, description in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise _unsupported(description)
    text = _CODE_FENCE.sub("", decode(data))
    if _MARKUP.match(text):
        raise _unsupported("a web page or XML")
    return read_json(text) if is_json(text) else read_text(text)


def _unsupported(description: str) -> DeckError:
    return DeckError(f"This file is {description}. Save the deck as CSV, XLSX or plain text.")


def _check(entry: Entry, reserved: Callable[[str], bool]) -> None:
    kind, text, place = entry
    noun = "Thing" if kind == "thing" else kind
    if _DAMAGED.search(text):
        raise DeckError(f"{place} has a damaged character in {excerpt(text)}. Type it again.")
    if text == UNCALCULATED:
        raise DeckError(
            f"{place} has a formula with no saved result. Save the workbook again in a spreadsheet."
        )
    if _FORMULA_ERROR.fullmatch(text):
        raise DeckError(f"{place} has the formula error {text}. Mend the formula, or type the {noun}.")
    if len(text) > _MAX_LENGTH[kind]:
        raise DeckError(
            f"{place} has a {noun} of {len(text):,} characters, past the limit of {_MAX_LENGTH[kind]}. "
            "Shorten it."
        )
    if kind == "scenario":
        return
    if not any(map(str.isalpha, text)):
        raise DeckError(
            f"{place} has the Thing {excerpt(text)}, which is only a number or has no letter. "
            'Add a word, such as "8 ball" for "8".'
        )
    if reserved(text):
        raise DeckError(
            f"{place} has the Thing {excerpt(text)}, which is a word of the game. "
            'Add a word, such as "tin whistle" for "whistle".'
        )
