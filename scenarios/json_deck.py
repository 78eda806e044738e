"""Reads JSON: an object of two lists, a list of scenarios, or a list of rows."""

import json
import re
from collections.abc import Iterator, Sequence

from scenarios.columns import KEY, Column, choose_kinds
from scenarios.entries import (
    MAX_ROWS,
    DeckError,
    Entry,
    Kind,
    excerpt,
    find_columns,
    kind_named,
    too_many_rows,
)
from scenarios.kinds import KINDS, kind_called, kind_meant
from scenarios.labelled import read_wide
from scenarios.reading import ALL_ROWS, CELLS, FILLED_CELLS, JSON_VALUES, LISTS, Reading
from scenarios.rows import Row

_Pairs = tuple[tuple[str, object], ...]

_SHAPE = 'Write it as {"scenarios": ["..."], "things": ["..."]}.'
# A scenario may begin with a bracket too: "[Whispering] Something is under the bed."
_START = re.compile(
    r"""\s*(?:(?://|/\*)[^\n]*\n\s*){0,20}"""
    r"""(?:\{\s*(?:["'“{}/]|\w+\s*:|\Z)|\[\s*(?:["'“\[\]{/]|(?:[-\d.]+|null|true|false)\s*(?:,|\]\s*\Z)|\Z))"""
)
_CHECKBOX = re.compile(r"\s*+\[ ?\][ \t]++\S")


def is_json(text: str) -> bool:
    return bool(_START.match(text)) and not _CHECKBOX.match(text)


def read_json(text: str, reading: Reading | None = None) -> Iterator[Entry]:
    reading = reading or Reading()
    reading.count(JSON_VALUES, text.count("[") + text.count("{") + text.count(":"))
    document = _parse(text)
    if isinstance(document, tuple):
        yield from _read_object(document, reading)
    elif isinstance(document, list):
        yield from _read_items(document, None, "", reading)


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


def _read_object(pairs: _Pairs, reading: Reading) -> Iterator[Entry]:
    while inner := _wrapped(pairs):
        _note_keys([pair for pair in pairs if pair[1] is not inner], reading)
        pairs = inner
    reading.count(LISTS, len(pairs))
    find_columns([key for key, _ in pairs if key.casefold().rstrip("s") in KINDS], "The JSON object")
    for key, value in pairs:
        if kind_named(key) and not isinstance(value, list | None):
            raise DeckError(f"{excerpt(key)} is not a list. {_SHAPE}")
    lists = [(key, value or []) for key, value in pairs if isinstance(value, list | None)]
    _note_keys([(key, value) for key, value in pairs if not isinstance(value, list | None)], reading)
    columns = [Column(key, _sample(items), KEY) for key, items in lists]
    kinds = choose_kinds(columns, reading)
    if not any(kinds):
        raise DeckError(f"The JSON object has no key for scenarios or things. {_SHAPE}")
    for kind, (key, items), column in zip(kinds, lists, columns, strict=True):
        if kind:
            yield from _read_items(items, kind, f" of {excerpt(key)}", reading)
        elif items and not column.texts:
            _note_keys([(key, items)], reading)


def _wrapped(pairs: _Pairs) -> _Pairs | None:
    """The object within, if the deck is there: {"deck": {"scenarios": [...]}}."""
    if any(kind_meant(key) for key, _ in pairs[:100]):
        return None
    objects = [value for _, value in pairs if isinstance(value, tuple)]
    return objects[0] if len(objects) == 1 else None


def _note_keys(pairs: Sequence[tuple[str, object]], reading: Reading) -> None:
    reading.count(LISTS, len(pairs))
    for key, _ in pairs:
        reading.note(f"The key {excerpt(key)} was skipped.")


def _sample(items: list[object]) -> list[str]:
    """What a list holds, or the longest text of each object in it."""
    texts = [
        max((value for _, value in item if isinstance(value, str)), key=len, default="")
        if isinstance(item, tuple)
        else item
        for item in items[:40]
    ]
    return [text for text in texts if isinstance(text, str) and text.strip()]


def _read_items(items: list[object], kind: Kind | None, within: str, reading: Reading) -> Iterator[Entry]:
    if len(items) > MAX_ROWS:
        raise too_many_rows(f"Item {MAX_ROWS + 1}{within}")
    reading.count(ALL_ROWS, len(items))
    placed = [(f"Item {number}{within}", item) for number, item in enumerate(items, 1)]
    objects = [(place, item) for place, item in placed if isinstance(item, tuple)]
    for place, item in placed:
        if not isinstance(item, tuple):
            yield Entry(kind or "scenario", _text(item, place), place)
    if rows := _rows(objects, reading):
        yield from read_wide(rows, reading, kind)


def _rows(objects: Sequence[tuple[str, _Pairs]], reading: Reading) -> list[Row]:
    """Objects as a table, with their keys for a header. A list under a key runs down its column."""
    names = list(dict.fromkeys(key.casefold() for _, pairs in objects for key, _ in pairs))
    reading.count(LISTS, len(names))
    positions = {name: position for position, name in enumerate(names)}
    rows = []
    for place, pairs in objects:
        columns: dict[int, list[str]] = {}
        for key, value in pairs:
            values = value if isinstance(value, list) else [value]
            reading.count(FILLED_CELLS, len(values))
            texts = [_text(each, place) if kind_called(key) else _cell(each) for each in values]
            columns.setdefault(positions[key.casefold()], []).extend(texts)
        for depth in range(max(map(len, columns.values()), default=0)):
            reading.count(CELLS, len(names))
            reading.count(ALL_ROWS, depth > 0)
            cells = [""] * len(names)
            for position, texts in columns.items():
                cells[position] = texts[depth] if depth < len(texts) else ""
            rows.append(Row(place, cells))
    rows = [row for row in rows if row.filled()]
    return [Row(rows[0].place, [name.strip() or "key" for name in names]), *rows] if rows else []


def _cell(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else "..."


def _text(value: object, place: str) -> str:
    if not isinstance(value, str | None):
        raise DeckError(f"{place} is not text. {_SHAPE}")
    return value or ""
