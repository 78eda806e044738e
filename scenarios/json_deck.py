"""Reads JSON: an object of two lists, a list of scenarios, or a list of rows."""

import json
import re
from collections.abc import Iterator

from scenarios.entries import MAX_ROWS, DeckError, Entry, Kind, excerpt, find_columns, too_many_rows

_SHAPE = 'Write it as {"scenarios": ["..."], "things": ["..."]}.'
# A scenario may begin with a bracket too: "[Whispering] Something is under the bed."
_START = re.compile(
    r"""\s*(?:(?://|/\*)[^\n]*\n\s*){0,20}"""
    r"""(?:\{\s*(?:["'“{}/]|\w+\s*:|\Z)|\[\s*(?:["'“\[\]{/]|(?:[-\d.]+|null|true|false)\s*(?:,|\]\s*\Z)|\Z))"""
)


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str) -> Iterator[Entry]:
    document = _parse(text)
    if isinstance(document, tuple):
        for kind, key, items in _fields(document, "The JSON object"):
            if not isinstance(items, list | None):
                raise DeckError(f"{excerpt(key)} is not a list. {_SHAPE}")
            for place, item in _numbered(items or [], f" of {excerpt(key)}"):
                yield _entry(kind, item, place)
    elif isinstance(document, list):
        for place, item in _numbered(document, ""):
            if not isinstance(item, tuple):
                yield _entry("scenario", item, place)
            elif item:
                yield from (_entry(kind, value, place) for kind, _, value in _fields(item, place))


def _parse(text: str) -> object:
    """Objects become tuples of pairs, so that a repeated key is seen; numbers stay as written."""
    try:
        return json.loads(
            text,
            object_pairs_hook=tuple,
            parse_int=str,
            parse_float=str,
            parse_constant=lambda name: None,
            strict=False,
        )
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise DeckError(
            f"Row {error.lineno} has broken JSON at character {error.colno}: {cause}. "
            "Check the quotes, commas and brackets there."
        ) from None
    except RecursionError:
        raise DeckError(f"The JSON is nested too deeply. {_SHAPE}") from None


def _fields(pairs: tuple[tuple[str, object], ...], place: str) -> list[tuple[Kind, str, object]]:
    columns = find_columns([key for key, _ in pairs], place)
    if not columns:
        raise DeckError(f"{place} has no key for scenarios or things. {_SHAPE}")
    return [(kind, *pairs[position]) for kind, position in columns.items()]


def _numbered(items: list[object], within: str) -> Iterator[tuple[str, object]]:
    if len(items) > MAX_ROWS:
        raise too_many_rows(f"Item {MAX_ROWS + 1}{within}")
    return ((f"Item {number}{within}", item) for number, item in enumerate(items, 1))


def _entry(kind: Kind, value: object, place: str) -> Entry:
    if not isinstance(value, str | None):
        raise DeckError(f"{place} is not text. {_SHAPE}")
    return Entry(kind, value or "", place)
