"""Splits CSV by hand: the csv module drops stray quotes in silence, and forgets which cells had them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from scenarios.entries import DeckError
from scenarios.reading import ALL_ROWS, CELLS, FILLED_CELLS, Reading
from scenarios.rows import MAX_COLUMNS, Row

_UP_TO_QUOTE = re.compile(r'[^"\n]*')
_QUOTED = re.compile(r'"([^"]*+(?:""[^"]*+)*+)"')


def split_rows(text: str, delimiter: str, reading: Reading) -> Iterator[Row]:
    """With no delimiter, each row is one cell."""
    empty_rows = re.compile(rf"[\s{re.escape(delimiter)}]*(?:\n|\Z)")
    at, number = 0, 0
    while True:
        if skipped := empty_rows.match(text, at):
            at, number = skipped.end(), number + skipped[0].count("\n")
        if at >= len(text):
            return
        number += 1
        place = f"Row {number}"
        cells, quoted, at = _cells(text, at, delimiter, place)
        if len(cells) > MAX_COLUMNS:
            raise DeckError(f"{place} has over {MAX_COLUMNS:,} cells. Put each scenario in its own row.")
        row = Row(place, cells, delimiter, quoted, after_gap=bool(skipped))
        reading.count(ALL_ROWS)
        reading.count(CELLS, len(cells))
        reading.count(FILLED_CELLS, max(len(row.filled()), len(quoted)))
        if row.filled():
            yield row


def _cells(text: str, at: int, delimiter: str, place: str) -> tuple[list[str], frozenset[int], int]:
    """The cells of the row that begins here, which of them were quoted, and where the next row begins."""
    cells: list[str] = []
    quoted: set[int] = set()
    while not cells or (text[at - 1 : at] not in ("\n", "") and len(cells) <= MAX_COLUMNS):
        end = _skip(_UP_TO_QUOTE, text, at)
        cells += text[at:end].split(delimiter or "\n", MAX_COLUMNS)
        if text.startswith('"', end):
            start = end - len(cells.pop())
            cell, was_quoted, end = _cell_with_quote(text, start, delimiter, place)
            if was_quoted:
                quoted.add(len(cells))
            cells.append(cell)
        at = end + 1
    return cells, frozenset(quoted), at


@lru_cache(maxsize=8)
def _within_cell(delimiter: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What matches a cell's padding, and all that is left of a cell."""
    escaped = re.escape(delimiter)
    return re.compile(rf"[^\S\n{escaped}]*"), re.compile(rf"[^\n{escaped}]*")


def _cell_with_quote(text: str, at: int, delimiter: str, place: str) -> tuple[str, bool, int]:
    """The cell that begins here, whether its quotes are those of CSV, and where it ends."""
    padding, bare = _within_cell(delimiter)
    start, end = _skip(padding, text, at), _skip(bare, text, at)
    if not text.startswith('"', start):
        return text[at:end], False, end
    if quote := _QUOTED.match(text, start):
        after = _skip(padding, text, quote.end())
        if after == _skip(bare, text, after):
            return quote[1].replace('""', '"'), True, after
        if quote.end() <= end and not text[at:end].rstrip().endswith('"'):
            return text[at:end], False, end  # Typed by hand: "Run!" says the bear.
    raise DeckError(
        f"{place} has a quote that is not closed where its cell ends. "
        'Close it, and write a quote inside quoted text twice ("").'
    )


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
