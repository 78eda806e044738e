"""What the readers of all deck formats share: entries, limits, refusals and the names of columns."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Literal, NamedTuple

MAX_ROWS = 20_000

Kind = Literal["scenario", "thing"]

# Joiners are missing on purpose: emoji and Persian need them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_COLUMN_NAME = re.compile(
    r"[\W_]*(sc[eé]nario|thing)s?(?:[ _-]?(?:text|names?|cards?|list))? ?(?:\([^()]*\))?[ :*]*"
)
_OTHER_NAMES: dict[Kind, tuple[str, ...]] = {
    "scenario": ("scenario", "scenarios", "situation", "situations", "prompt", "prompts", "cards"),
    "thing": ("thing", "things", "item", "items", "object", "objects", "props", "chips"),
}


class DeckError(ValueError):
    """A refusal for a person to read: the row, the cause and what to do next."""


class Entry(NamedTuple):
    kind: Kind
    text: str
    place: str  # As a message names it: "Row 4".


def visible(text: str) -> str:
    return _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))


def tidy(text: str) -> str:
    text = " ".join(visible(text).split())
    # Normalising a long run of accents takes quadratic time, and text this long is refused anyway.
    return unicodedata.normalize("NFC", text) if len(text) <= 2_000 else text


def excerpt(text: str) -> str:
    text = tidy(text).encode(errors="replace").decode()
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def too_many_rows(place: str) -> DeckError:
    return DeckError(f"{place} is past the limit of {MAX_ROWS:,} rows. Split the deck into smaller ones.")


def kind_named(name: str) -> Kind | None:
    """Which column a header cell, a JSON key or a sheet's title names."""
    match = _COLUMN_NAME.fullmatch(tidy(name[:200]).casefold())
    if not match:
        return None
    return "thing" if match[1] == "thing" else "scenario"


def kind_resembled(name: str) -> Kind | None:
    """Which column a misspelt or differently worded name may stand for."""
    words = re.findall(r"[^\W_]+", name[:200].casefold())
    for kind, names in _OTHER_NAMES.items():
        if any(word in names or get_close_matches(word, [kind, f"{kind}s"], cutoff=0.8) for word in words):
            return kind
    return None


def find_columns(names: Sequence[str], place: str) -> dict[Kind, int]:
    """The position of each kind among a header's cells or an object's keys."""
    columns: dict[Kind, int] = {}
    for position, name in enumerate(names):
        if kind := kind_named(name.rstrip("0123456789 ._-")):  # "Thing 2" is a second column too.
            if kind in columns:
                raise DeckError(f"{place} names two {kind} columns. Merge them, or delete one.")
            columns[kind] = position
    if len(columns) == 1:
        # Passing over a misspelt column would lose half of the deck in silence.
        for name in names:
            if (kind := kind_resembled(name)) and kind not in columns:
                raise DeckError(
                    f"{place} has the unknown name {excerpt(name)}. "
                    f'Rename it "{kind}" to use what it holds, or "notes" to leave that out.'
                )
    return columns
